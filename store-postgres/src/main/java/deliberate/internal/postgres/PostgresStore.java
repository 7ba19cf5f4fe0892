package deliberate.internal.postgres;

import static deliberate.internal.postgres.LockedDocuments.folder;
import static deliberate.internal.postgres.LockedDocuments.name;

import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.ledger.Ledger;
import deliberate.internal.postgres.ConditionalChange.Outcome;
import deliberate.internal.store.ChangeResult;
import deliberate.internal.store.Leases;
import deliberate.internal.store.Transaction;
import java.io.InputStream;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The documents, and the runs' copies. */
final class PostgresStore implements FleetStore {
  private static final int PAGE = 500;
  private static final int SWEEP_ROWS = 50_000;

  private static final String READ =
      "SELECT value FROM deliberate_documents WHERE folder = ? AND name = ?";
  private static final String ALL =
      "SELECT name, value FROM deliberate_documents WHERE folder = ? AND name > ? ORDER BY name LIMIT ?";

  /** A larger change would hold up the others in its batch. */
  private static final long MAX_BATCHED_CHARS = 256 << 10;

  private static final Database.Row<String> TEXT = row -> row.getString(1);

  private final Database database;
  private final UnflushedChanges unflushed;
  private final CombinedTransactions combined;
  private final Leases leases;

  PostgresStore(Database database) {
    this.database = database;
    unflushed = new UnflushedChanges(database);
    combined = new CombinedTransactions(database);
    leases = new ReplicaLeases(database, unflushed);
  }

  @Override
  public @Nullable String get(String key) {
    List<String> rows =
        database.promptly(session -> session.queryAndCommit(READ, TEXT, folder(key), name(key)));
    return rows.isEmpty() ? null : rows.get(0);
  }

  @Override
  public SortedMap<String, String> list(String folder, int limit) {
    return page(ALL, folder, "", limit);
  }

  @Override
  public void forEach(String folder, BiConsumer<String, String> reader) {
    walk(after -> page(ALL, folder, after, PAGE), reader);
  }

  @Override
  public void forEachAbout(String folder, Set<String> subjects, BiConsumer<String, String> reader) {
    if (subjects.isEmpty() || subjectIndexProblem() != null) {
      forEach(folder, reader);
    } else {
      walk(
          after -> page(SubjectIndex.PAGE, subjects.iterator().next(), folder, after, PAGE),
          reader);
    }
  }

  @Override
  public @Nullable String subjectIndexProblem() {
    return SubjectIndex.prepare(database);
  }

  private static void walk(
      Function<String, SortedMap<String, String>> pageAfter, BiConsumer<String, String> reader) {
    for (var page = pageAfter.apply(""); !page.isEmpty(); page = pageAfter.apply(page.lastKey())) {
      page.forEach(reader);
    }
  }

  private SortedMap<String, String> page(String sql, Object... values) {
    SortedMap<String, String> page = new TreeMap<>();
    database
        .query(sql, row -> Map.entry(row.getString(1), row.getString(2)), values)
        .forEach(document -> page.put(document.getKey(), document.getValue()));
    return page;
  }

  @Override
  public <T extends @Nullable Object> T transact(Function<Transaction, T> work) {
    return database.promptly(
        session -> {
          LockedDocuments documents = new LockedDocuments(session);
          Transaction transaction = new Transaction(documents::get);
          T result = work.apply(transaction);
          // The commit goes apart: work that may have committed must not run again.
          if (!transaction.changes().isEmpty()) {
            ConditionalChange.send(
                session, List.of(ConditionalChange.always(transaction.changes())));
          }
          return result;
        });
  }

  @Override
  public <T> T count(Function<Transaction, T> work) {
    return combined.transact(work, Map.of());
  }

  @Override
  public ChangeResult countAndChangeIf(
      String key,
      @Nullable String expected,
      Map<String, Transaction.Change> changes,
      @Nullable Predicate<Transaction> count) {
    var change = new ConditionalChange(Collections.singletonMap(key, expected), changes);
    if (change.chars() > MAX_BATCHED_CHARS) {
      return FleetStore.super.countAndChangeIf(key, expected, changes, count);
    } else if (count != null) {
      return combined.transact(
          transaction -> transaction.changeIf(key, expected, changes, count), change.expected());
    }
    Outcome outcome = unflushed.make(change);
    if (outcome == Outcome.LOCKED) {
      return FleetStore.super.countAndChangeIf(key, expected, changes, null);
    }
    return outcome == Outcome.MADE ? ChangeResult.MADE : ChangeResult.OVERTAKEN;
  }

  @Override
  public boolean isSharedWithOlderReleases() {
    return database.isOpenToFirstRelease();
  }

  @Override
  public boolean finishUpgrade() {
    return database.transact(Schema::closeToFirstRelease);
  }

  @Override
  public Leases leases() {
    return leases;
  }

  @Override
  public void sweep(Instant now) {
    String some =
        """
        DELETE FROM deliberate_documents WHERE keep_until < ? AND ctid = ANY (ARRAY(
          SELECT ctid FROM deliberate_documents WHERE keep_until < ? LIMIT ?))
        """;
    long time = now.toEpochMilli();
    while (database.transact(session -> session.update(some, time, time, SWEEP_ROWS))
        == SWEEP_ROWS) {
      // One statement for all could take longer than the server is given.
    }
  }

  @Override
  public Map<String, Progress> append(List<Part> parts) {
    return unflushed.flushWith(session -> new RunRows(session).append(parts));
  }

  @Override
  public Map<String, Progress> progress(List<String> runIds) {
    return database.transact(session -> new RunRows(session).progress(runIds));
  }

  @Override
  public Map<String, Contents> contents(List<String> runIds) {
    return database.transact(session -> new RunRows(session).contents(runIds));
  }

  @Override
  public boolean restore(Part whole, String sha256) {
    return database.transact(session -> new RunRows(session).restore(whole, sha256));
  }

  @Override
  public void addIntent(String runId, String intent) {
    database.promptly(
        session -> {
          new RunRows(session).add(runId);
          return session.update(
              "INSERT INTO deliberate_intents (run_id, intent) VALUES (?, ?)", runId, intent);
        });
  }

  @Override
  public List<String> intents(String runId) {
    return database.query(
        "SELECT intent FROM deliberate_intents WHERE run_id = ? ORDER BY id", TEXT, runId);
  }

  @Override
  public void touch(List<String> runIds) {
    Object ids = runIds.toArray(new String[0]);
    database.update("UPDATE deliberate_runs SET seen = now() WHERE run_id = ANY (?)", ids);
  }

  @Override
  public List<String> abandoned(Duration silence) {
    // After a restart, live writers have had no chance to show themselves yet.
    return database.query(
        "SELECT run_id FROM deliberate_runs WHERE state = 'open' AND greatest(seen,"
            + " pg_postmaster_start_time()) <= now() - ? * interval '1 millisecond' ORDER BY run_id",
        TEXT,
        silence.toMillis());
  }

  @Override
  public boolean standIn(String runId, long offset, List<byte[]> lines) {
    Part ending = new Part(runId, offset, lines, true);
    return database.transact(session -> new RunRows(session).standIn(ending));
  }

  @Override
  public List<Copy> copies() {
    return database.query(
        "SELECT run_id, bytes + stand_in_bytes FROM deliberate_runs"
            + " WHERE bytes + stand_in_bytes > 0 ORDER BY run_id",
        row -> new Copy(row.getString(1), row.getLong(2)));
  }

  @Override
  public List<String> copiesAfter(String runId) {
    return database.query(
        "SELECT run_id FROM deliberate_runs WHERE run_id > ? AND bytes + stand_in_bytes > 0"
            + " ORDER BY run_id LIMIT ?",
        TEXT,
        runId,
        PAGE);
  }

  @Override
  public @Nullable InputStream read(String runId) {
    ShippedRunStream copy = new ShippedRunStream(database, runId);
    return copy.fill() ? copy : null;
  }

  @Override
  public String location() {
    return database.location();
  }

  @Override
  public boolean replace(String runId, String oldHash, List<byte[]> lines) {
    Part whole = new Part(runId, 0, lines, true);
    return database.transact(session -> new RunRows(session).replace(whole, oldHash));
  }

  @Override
  public void prune(String runId) {
    database.transact(session -> new RunRows(session).prune(runId));
  }

  @Override
  public Ledger ledger() {
    return new PostgresLedger(database, this);
  }

  @Override
  public Connection connect() {
    return database.connect();
  }

  @Override
  public void close() {
    database.close();
  }
}
