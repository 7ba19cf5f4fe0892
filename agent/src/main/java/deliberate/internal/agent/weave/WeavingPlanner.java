package deliberate.internal.agent.weave;

import org.jspecify.annotations.Nullable;

/** Says what to weave into a class as it loads. Names have slashes. */
public interface WeavingPlanner {
  /** A quick test that is asked of every class; it must load none. */
  boolean mayWant(String className);

  /** Adds to the plan, which has the class's bytes. */
  void plan(WeavingPlan plan, @Nullable ClassLoader loader);
}
