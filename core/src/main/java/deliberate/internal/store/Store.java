package deliberate.internal.store;

import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Text documents that threads and processes change atomically. A key is {@code folder/name}, made
 * of lower-case letters, digits, {@code _} and {@code -}; folders may nest. Every method throws
 * {@link StoreException} if the store cannot be used, and none is disturbed by an interrupt.
 */
public interface Store extends AutoCloseable {
  @Nullable String get(String key);

  /** The first {@code limit} documents directly in a folder, by name. Not a snapshot. */
  SortedMap<String, String> list(String folder, int limit);

  /** Hands over each name and document directly in a folder, however many. Not a snapshot. */
  void forEach(String folder, BiConsumer<String, String> reader);

  /**
   * The same for {@code history} or {@code masked}, but it may pass over documents whose {@code
   * about} list lacks one of these {@link StoreKey#subjects}. The first use makes an index.
   */
  default void forEachAbout(
      String folder, Set<String> subjects, BiConsumer<String, String> reader) {
    forEach(folder, reader);
  }

  /**
   * Applies all of the work's changes or, if it throws, none. Nobody else changes a document that
   * the work has read until it ends. It may be run again, so it must have no other effect.
   */
  <T extends @Nullable Object> T transact(Function<Transaction, T> work);

  /** The same, for work that has no result. */
  default void update(Consumer<Transaction> work) {
    transact(
        transaction -> {
          work.accept(transaction);
          return true;
        });
  }

  /**
   * A transaction that adds to totals which many calls share. Another thread may run the work, and
   * commit it with others. If the store fails while it commits, the work may be applied twice, or
   * to some totals only.
   */
  default <T> T count(Function<Transaction, T> work) {
    return transact(work);
  }

  /**
   * Makes the changes only if a document is still as it was last seen, and says whether it was. A
   * store can do this in fewer steps than a transaction. The changes need not survive a power cut.
   *
   * @param expected null if the document was absent
   */
  default boolean changeIf(
      String key, @Nullable String expected, Map<String, Transaction.Change> changes) {
    return countAndChangeIf(key, expected, changes, null) == ChangeResult.MADE;
  }

  /**
   * The same, in one step with any work that {@link #count counts}. If that returns false, it must
   * have changed nothing, and these changes are not made either. A crash may leave only the count.
   */
  default ChangeResult countAndChangeIf(
      String key,
      @Nullable String expected,
      Map<String, Transaction.Change> changes,
      @Nullable Predicate<Transaction> count) {
    return transact(transaction -> transaction.changeIf(key, expected, changes, count));
  }

  /** Whether processes of the first release may read what is written, as in a rolling upgrade. */
  default boolean isSharedWithOlderReleases() {
    return true;
  }

  default Leases leases() {
    return Leases.NONE;
  }

  /** Removes the documents whose time to be kept has passed. */
  void sweep(Instant now);

  /** Removes what the store's own files still hold of documents as they once were. */
  default void dropOldRevisions() {}

  /** False while nothing has been written, so that background work need not create it. */
  default boolean exists() {
    return true;
  }

  /** The place, for messages. It holds no password. */
  String location();

  @Override
  void close();
}
