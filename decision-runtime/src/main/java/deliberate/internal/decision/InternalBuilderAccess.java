package deliberate.internal.decision;

import deliberate.decision.Decisions;
import deliberate.internal.link.EngineApi;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Lets the CLI and console, which own an engine, build on it with no public method for that. */
public final class InternalBuilderAccess {
  private static volatile @Nullable BiFunction<Decisions.Builder, EngineApi, Decisions> factory;

  private InternalBuilderAccess() {}

  /** Called as {@link Decisions} loads, which it has by the time that there is a builder. */
  public static void open(BiFunction<Decisions.Builder, EngineApi, Decisions> given) {
    factory = given;
  }

  public static Decisions build(Decisions.Builder builder, EngineApi engine) {
    return Objects.requireNonNull(factory).apply(builder, engine);
  }
}
