package deliberate.internal.agent.weave;

/** A woven method. Those with the same key are the same, whichever loader defines the class. */
public interface WovenMethod {
  String key();

  /** Whether a fault in its hook must stop the method, when the guard is enforcing. */
  default boolean guards() {
    return true;
  }

  /** Makes the hook for one loaded copy of the class. */
  Hook link(Class<?> owner) throws ReflectiveOperationException;
}
