package deliberate.internal.agent.weave;

import org.jspecify.annotations.Nullable;

/** Says what to weave into a class as it loads. Names have slashes. */
public interface WeavingPlanner {
  /** A quick test that is asked of every class; it must load none. */
  boolean mayWant(String className);

  /** Adds to the plan, which has the class's bytes. */
  void plan(WeavingPlan plan, @Nullable ClassLoader loader);

  /** The same as {@link #mayWant}, for a class that was loaded before the agent came. */
  default boolean mayWantLoaded(Class<?> loaded) {
    return mayWant(loaded.getName().replace('.', '/'));
  }

  /** False for our own classes and the JDK's accessors, which share the host's loaders. */
  static boolean mayHaveTools(String className) {
    return !className.startsWith("deliberate/internal/")
        && !className.startsWith("deliberate/api/")
        && !className.startsWith("jdk/internal/");
  }
}
