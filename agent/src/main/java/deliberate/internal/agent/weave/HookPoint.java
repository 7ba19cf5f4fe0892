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

  enum Role {
    GUARD,
    GUARD_IF_PRESENT,
    OBSERVER
  }

  /** Tools pass here. If it is missing or its hook fails, an enforcing guard stops them. */
  public static HookPoint guard(String type, String method, String parameters, String hook) {
    return new HookPoint(type, method, parameters, hook, Role.GUARD);
  }

  /** The same, but only some versions have the method. */
  public static HookPoint guardIfPresent(
      String type, String method, String parameters, String hook) {
    return new HookPoint(type, method, parameters, hook, Role.GUARD_IF_PRESENT);
  }

  /** The model's side, where a failure is a warning. */
  public static HookPoint observer(String type, String method, String parameters, String hook) {
    return new HookPoint(type, method, parameters, hook, Role.OBSERVER);
  }
}
