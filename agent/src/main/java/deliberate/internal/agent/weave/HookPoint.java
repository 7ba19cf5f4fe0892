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
    BACKSTOP,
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

  /**
   * A method of the framework's public tool interface or base class. It is hooked in every class
   * and lambda that implements it, the application's own too. Give as much of the parameters as you
   * can, since they spare reading each class that has a method of this name.
   */
  public static HookPoint backstop(String type, String method, String parameters, String hook) {
    return new HookPoint(type, method, parameters, hook, Role.BACKSTOP);
  }

  boolean fits(ClassOutline.Member member) {
    return member.name().equals(method)
        && member.descriptor().startsWith(parameters)
        && member.hasOwnCode();
  }

  /** The model's side, where a failure is a warning. */
  public static HookPoint observer(String type, String method, String parameters, String hook) {
    return new HookPoint(type, method, parameters, hook, Role.OBSERVER);
  }
}
