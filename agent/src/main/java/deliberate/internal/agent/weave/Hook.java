package deliberate.internal.agent.weave;

/** Ordinary code that runs before a woven method, and may arrange to run after it. */
public interface Hook {
  /** An exception from here is a fault of ours; to refuse a call, use {@link HookedCall#raise}. */
  void enter(HookedCall hooked) throws Exception;
}
