package deliberate.internal.agent.bridge;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The way from the host's classes to the agent. It may name JDK types only. */
public abstract class Bridge {
  private static volatile @Nullable Bridge installed;

  /** One call of a woven method. */
  public abstract static class Frame {
    /** Whether the method must return {@link #result} and not run. */
    public boolean skipped;

    public @Nullable Object result;

    /** Whether the method must take its arguments from the array that it gave. */
    public boolean argumentsChanged;

    /** Returns what the method should return. */
    public abstract @Nullable Object returned(@Nullable Object value);

    /** Returns what the method should throw. */
    public abstract Throwable threw(Throwable thrown);
  }

  protected static void install(Bridge bridge) {
    installed = bridge;
  }

  /** What this throws, the woven method throws before it has run. */
  public static Frame enter(
      Class<?> owner, int number, @Nullable Object self, @Nullable Object[] args) throws Throwable {
    Bridge bridge = installed;
    if (bridge == null) {
      throw new IllegalStateException("the Deliberate agent is not installed");
    }
    return bridge.dispatch(owner, number, self, args);
  }

  /** A stand-in for a lambda, whose own class no agent can weave. */
  public static Object guardable(Object lambda) {
    Bridge bridge = installed;
    return bridge == null ? lambda : bridge.standIn(lambda);
  }

  /** From a copy of the API's {@code EngineApi} interface to an instance of it. Called by name. */
  public static @Nullable Function<Class<?>, Object> engines() {
    Bridge bridge = installed;
    return bridge == null ? null : bridge.engineFinder();
  }

  protected abstract Frame dispatch(
      Class<?> owner, int number, @Nullable Object self, @Nullable Object[] args) throws Throwable;

  protected abstract Object standIn(Object lambda);

  protected abstract Function<Class<?>, Object> engineFinder();
}
