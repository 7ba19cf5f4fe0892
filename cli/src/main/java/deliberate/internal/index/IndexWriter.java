package deliberate.internal.index;

import static deliberate.internal.index.IndexSession.row;

import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Reads queued runs into the index. It holds the index's lock, so two processes share the work. */
record IndexWriter(RunSource source, IndexDatabase database, IndexSession sql) {
  private static final int BATCH_RUNS = 1_000;
  private static final int BATCH_COUNTS = 50_000;
  private static final long BATCH_NANOS = TimeUnit.SECONDS.toNanos(1);

  private record Change(long id, String name) {}

  private record Known(long id, String calls) {}

  /** Reads the newest queued runs whose ids are at most {@code upTo}, and returns how many. */
  int readBatch(long upTo) throws SQLException, IOException {
    if (!hasQueued(upTo)) {
      return 0;
    }
    sql.lock();
    List<Change> changes =
        sql.query(
            "SELECT id, name FROM deliberate_index_changes WHERE id <= ? ORDER BY id DESC LIMIT "
                + BATCH_RUNS,
            row -> new Change(row.getLong(1), row.getString(2)),
            upTo);
    Map<String, Known> known = known(changes);
    Map<String, byte[]> fetched =
        database.fetchTogether(sql, changes.stream().map(Change::name).toList());
    Set<String> read = new HashSet<>();
    List<@Nullable Object[]> done = new ArrayList<>();
    List<@Nullable Object[]> removed = new ArrayList<>();
    List<@Nullable Object[]> added = new ArrayList<>();
    Map<Long, RunTerms> terms = new TreeMap<>();
    CallCounts calls = new CallCounts();
    long deadline = System.nanoTime() + BATCH_NANOS;
    for (Change change : changes) {
      if (read.add(change.name)) {
        Known old = known.get(change.name);
        if (old != null) {
          calls.subtract(old.calls);
          removed.add(row(old.id));
        }
        long stamp = database.stamp(change.name);
        IndexEntry run = IndexEntry.read(source, change.name, fetched.get(change.name));
        if (run != null && (stamp != 0 || !(source instanceof RunFolder))) {
          calls.add(run.calls);
          terms.put(change.id, run.terms);
          added.add(
              row(
                  change.id,
                  change.name,
                  stamp,
                  run.state.name(),
                  run.first(),
                  run.last(),
                  run.calls.text()));
        }
      }
      done.add(row(change.id));
      if (calls.size() > BATCH_COUNTS || System.nanoTime() - deadline > 0) {
        break;
      }
    }
    Collections.reverse(added);
    sql.batch("DELETE FROM deliberate_index_runs WHERE id = ?", removed);
    sql.batch(database.removeTerms(), removed);
    sql.batch("INSERT INTO deliberate_index_runs VALUES (?, ?, ?, ?, ?, ?, ?)", added);
    database.addTerms(sql, terms);
    calls.store(sql);
    sql.batch("DELETE FROM deliberate_index_changes WHERE id = ?", done);
    sql.update(
        "UPDATE deliberate_index_state SET version = version + 1, runs = runs + ?",
        added.size() - removed.size());
    return done.size();
  }

  boolean hasQueued(long upTo) throws SQLException {
    return sql.number("SELECT min(id) FROM deliberate_index_changes WHERE id <= ?", upTo) > 0;
  }

  private Map<String, Known> known(List<Change> changes) throws SQLException {
    Map<String, Known> known = new HashMap<>();
    if (!changes.isEmpty()) {
      sql.query(
              "SELECT name, id, calls FROM deliberate_index_runs WHERE name IN ("
                  + String.join(",", Collections.nCopies(changes.size(), "?"))
                  + ")",
              row -> Map.entry(row.getString(1), new Known(row.getLong(2), row.getString(3))),
              changes.stream().map(Change::name).toArray())
          .forEach(run -> known.put(run.getKey(), run.getValue()));
    }
    return known;
  }
}
