package deliberate.internal.agent.weave;

/**
 * A framework's method, and the hook that runs around it.
 *
 * @param className a binary name, with dots
 * @param parameters the start of the method's descriptor; {@code "("} takes every overload
 * @param hook the simple name of a public {@link Hook} whose constructor takes the services
 */
public record HookPoint(
    String className, String method, String parameters, String hook, Role role) {
  /** What it means if the hook point is missing or its hook fails. */
  public enum Role {
    /** Tools pass here. Missing or failing, it stops them when the guard is enforcing. */
    GUARD,
    /** The same, but only some versions have the method. */
    GUARD_IF_PRESENT,
    /** The model's side. A failure is a warning. */
    OBSERVER
  }
}
