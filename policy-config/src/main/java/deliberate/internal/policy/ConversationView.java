package deliberate.internal.policy;

import deliberate.internal.condition.Expression;
import deliberate.internal.condition.UndecidableException;
import deliberate.internal.origin.ConversationTexts;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How one call's rules read a past that others add to. A rule holds {@code lock} while it runs
 * {@code catchUp} and then reads. If that throws {@link UncheckedIOException}, the rule denies.
 */
public record ConversationView(ConversationHistory kept, Object lock, Runnable catchUp) {
  /** Of a past that is all here. */
  public static ConversationView of(ConversationHistory past) {
    return new ConversationView(past, past, () -> {});
  }

  /** A past that cannot be read excuses nothing. */
  boolean hasMade(String path) {
    try {
      return read(() -> kept.hasMade(path));
    } catch (UndecidableException unreadable) {
      return false;
    }
  }

  List<Object> history() {
    return read(kept::calls);
  }

  /** What {@link #history} gave, under the servers' names that an expression needs, if any. */
  @Nullable List<Object> withServerNames(List<Object> seen, Expression asking) {
    return this.<@Nullable List<Object>>read(() -> kept.withServerNames(seen, asking));
  }

  <T extends @Nullable Object> T ask(Function<ConversationTexts, T> question) {
    return this.<T>read(() -> kept.<T>ask(question));
  }

  private <T extends @Nullable Object> T read(Supplier<T> reading) {
    try {
      synchronized (lock) {
        catchUp.run();
        return reading.get();
      }
    } catch (UncheckedIOException e) {
      throw new UndecidableException(String.valueOf(e.getMessage()));
    }
  }
}
