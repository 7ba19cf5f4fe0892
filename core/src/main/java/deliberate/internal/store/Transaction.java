package deliberate.internal.store;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One piece of work's view of the store. Its changes are gathered here until it ends. */
public final class Transaction {
  private final Function<String, @Nullable String> lockAndRead;
  private final Map<String, Change> changes = new LinkedHashMap<>();
  private boolean durable;

  /**
   * A document's new state.
   *
   * @param value null to delete it
   * @param keepUntil null to keep it for good
   */
  public record Change(@Nullable String value, @Nullable Instant keepUntil) {}

  public Transaction(Function<String, @Nullable String> lockAndRead) {
    this.lockAndRead = lockAndRead;
  }

  public @Nullable String get(String key) {
    Change change = changes.get(key);
    return change == null ? lockAndRead.apply(key) : change.value();
  }

  public void put(String key, String value, @Nullable Instant keepUntil) {
    changes.put(key, new Change(value, keepUntil));
  }

  public void delete(String key) {
    changes.put(key, new Change(null, null));
  }

  /** See {@link Store#countAndChangeIf}. */
  public ChangeResult changeIf(
      String key,
      @Nullable String expected,
      Map<String, Change> wanted,
      @Nullable Predicate<Transaction> count) {
    if (!Objects.equals(get(key), expected)) {
      return ChangeResult.OVERTAKEN;
    } else if (count != null && !count.test(this)) {
      return ChangeResult.UNCOUNTED;
    }
    changes.putAll(wanted);
    return ChangeResult.MADE;
  }

  /** Asks that the changes survive a power cut, and not only the death of the process. */
  public void makeDurable() {
    durable = true;
  }

  public boolean isDurable() {
    return durable;
  }

  public Map<String, Change> changes() {
    return changes;
  }
}
