package deliberate.internal.gate;

import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the items of a stream that a tool returned: the JDK's, or Reactor's Flux or Mono. */
final class StreamResults {
  private static final Set<String> REACTOR =
      Set.of(
          "reactor.core.publisher.Flux",
          "reactor.core.publisher.FluxOperator",
          "reactor.core.publisher.Mono",
          "reactor.core.publisher.MonoOperator");

  private StreamResults() {}

  /** A stream of the same type whose items pass {@code each}; null if no such one can be made. */
  static @Nullable Object map(
      @Nullable Object result, Function<@Nullable Object, @Nullable Object> each) {
    try {
      if (result instanceof Stream<?> stream) {
        return stream.map(each);
      }
      // The caller may hold a sink, or a public subclass, as that type.
      Class<?> type = result == null ? Object.class : result.getClass();
      while (!Modifier.isPublic(type.getModifiers())
          && !type.isArray()
          && !type.getSimpleName().startsWith("Sink")) {
        type = Objects.requireNonNull(type.getSuperclass());
      }
      return REACTOR.contains(type.getName())
          ? type.getMethod("map", Function.class).invoke(result, each)
          : null;
    } catch (ReflectiveOperationException | IllegalStateException usedUp) {
      return null;
    }
  }
}
