package deliberate.internal.postgres;

import deliberate.internal.postgres.ConditionalChange.Outcome;
import deliberate.internal.store.Transaction;
import deliberate.internal.store.Transaction.Change;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Transactions on documents that many calls change, such as a limit's total. Those that are waiting
 * run one after another on the values last seen, and commit together in one round trip if these
 * still hold. If not, they run again under the documents' locks. The commit waits for the disk.
 */
final class CombinedTransactions {
  private static final int MAX_REMEMBERED = 500;

  private final Database database;
  private final Batches<Work<?>> batches = new Batches<>(this::commit);

  /** Only the thread whose batch is under way uses it. */
  private final Map<String, @Nullable String> lastSeen = new LinkedHashMap<>(16, 0.75f, true);

  private static final class Work<T> {
    final Function<Transaction, T> body;
    final Map<String, @Nullable String> ownDocuments;
    @Nullable T result;
    @Nullable RuntimeException failure;

    Work(Function<Transaction, T> body, Map<String, @Nullable String> ownDocuments) {
      this.body = body;
      this.ownDocuments = ownDocuments;
    }

    /** Work that throws changes nothing, and leaves the others alone. */
    Map<String, Change> run(Transaction transaction) {
      try {
        failure = null;
        result = body.apply(transaction);
        return transaction.changes();
      } catch (Database.Failed statement) {
        throw statement;
      } catch (RuntimeException e) {
        failure = e;
        return Map.of();
      }
    }
  }

  CombinedTransactions(Database database) {
    this.database = database;
  }

  /** {@code ownDocuments} are those that only this work reads, as its caller last saw them. */
  <T> T transact(Function<Transaction, T> body, Map<String, @Nullable String> ownDocuments) {
    Work<T> work = new Work<>(body, ownDocuments);
    batches.send(work);
    if (work.failure != null) {
      throw work.failure;
    }
    return Objects.requireNonNull(work.result);
  }

  private void commit(List<Work<?>> batch) {
    Map<String, @Nullable String> own = new HashMap<>();
    batch.forEach(work -> own.putAll(work.ownDocuments));
    ConditionalChange guess = run(batch, key -> (own.containsKey(key) ? own : lastSeen).get(key));
    List<Outcome> outcome =
        database.promptly(session -> ConditionalChange.commit(session, List.of(guess), true));
    ConditionalChange made = outcome.get(0) == Outcome.MADE ? guess : underLocks(batch, guess);
    made.expected()
        .forEach(
            (key, read) -> {
              Change change = made.changes().get(key);
              if (!own.containsKey(key)) {
                lastSeen.put(key, change == null ? read : change.value());
              }
            });
    while (lastSeen.size() > MAX_REMEMBERED) {
      lastSeen.remove(lastSeen.keySet().iterator().next());
    }
  }

  private ConditionalChange underLocks(List<Work<?>> batch, ConditionalChange guess) {
    return database.promptly(
        session -> {
          LockedDocuments documents = new LockedDocuments(session);
          documents.lockAll(guess.expected().keySet());
          ConditionalChange change = run(batch, documents::get);
          ConditionalChange.commit(
              session, List.of(ConditionalChange.always(change.changes())), true);
          return change;
        });
  }

  private static ConditionalChange run(
      List<Work<?>> batch, Function<String, @Nullable String> stored) {
    // Sorted, so that all transactions lock in one order.
    Map<String, @Nullable String> read = new TreeMap<>();
    Transaction all =
        new Transaction(
            key -> {
              String value = stored.apply(key);
              read.put(key, value);
              return value;
            });
    for (Work<?> work : batch) {
      all.changes().putAll(work.run(new Transaction(all::get)));
    }
    return new ConditionalChange(read, all.changes());
  }
}
