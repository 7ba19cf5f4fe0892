package deliberate.internal.index;

import deliberate.internal.journal.Journal;
import deliberate.internal.journal.RunChangeList;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Says which runs may match, so that a reader opens only those. It is derived from the runs and can
 * be deleted at any time. It only rules runs out: their own lines decide, and it says nothing of
 * their integrity. Safe for many threads.
 */
public final class RunIndex implements AutoCloseable {
  /** A page is first looked for among this many of the newest runs, where common things are. */
  private static final int NEWEST = 500;

  private static final String PLACES = "name, id, last_at FROM deliberate_index_runs";
  private static final IndexSession.Row<ListPosition> POSITION =
      row -> new ListPosition(row.getLong(2), row.getString(1));

  private final RunSource source;
  private final IndexDatabase database;
  private final @Nullable Path temporary;
  private final IndexConnection writing;
  private final IndexConnection reading;

  /**
   * The whole index at one moment.
   *
   * @param version changes whenever a run does
   * @param lastQueued the id of the newest run that is still to be read, or 0
   */
  public record Summary(long version, long runs, long lastQueued) {}

  private RunIndex(RunSource source, IndexDatabase database, @Nullable Path temporary) {
    this.source = source;
    this.database = database;
    this.temporary = temporary;
    writing = new IndexConnection(database);
    reading = new IndexConnection(database);
  }

  /** The index that is kept with these runs, or null if they are not a place that keeps one. */
  public static @Nullable RunIndex keptWith(RunSource source) {
    if (source instanceof FleetRuns fleet) {
      return new RunIndex(source, new PostgresIndex(fleet.store()), null);
    }
    // A file that is added to an export pack makes it fail verification.
    if (source instanceof RunFolder runs
        && runs.folder().endsWith("runs")
        && Files.isDirectory(runs.folder())
        && !Files.exists(runs.folder().resolveSibling("CHECKSUMS.txt"))) {
      Path folder = runs.folder().resolveSibling(RunChangeList.FILE).resolveSibling("");
      return new RunIndex(source, new SqliteIndex(source, folder), null);
    }
    return null;
  }

  /** An index that is deleted when it is closed. */
  public static RunIndex temporary(RunSource source) throws IOException {
    Path folder = Files.createTempDirectory("deliberate-index");
    return new RunIndex(source, new SqliteIndex(source, folder), folder);
  }

  /**
   * Queues the runs that have changed.
   *
   * @param thorough whether to look at every file, and so find a sealed one that was written over
   */
  public void findChanges(boolean thorough) throws IOException {
    writing.use(sql -> database.findChanges(sql, thorough));
  }

  /** Reads some of the queued runs, up to {@link Summary#lastQueued}, and returns how many. */
  public int readSome(long upTo) throws IOException {
    return writing.use(sql -> new IndexWriter(source, database, sql).readBatch(upTo));
  }

  /**
   * Reads every run that has changed so far. {@code progress} hears the share that is done.
   *
   * @return false if a file that was put in place by hand may have been missed
   */
  public boolean catchUp(boolean thorough, DoubleConsumer progress) throws IOException {
    // As one piece of work, so that it starts over if the index has to be made anew.
    return writing.use(
        sql -> {
          boolean foundAll = database.findChanges(sql, thorough);
          readQueue(sql, progress);
          return foundAll;
        });
  }

  /** Whether a run up to this {@link Summary#lastQueued} is still to be read. */
  public boolean hasQueued(long upTo) throws IOException {
    return reading.use(sql -> new IndexWriter(source, database, sql).hasQueued(upTo));
  }

  /** Makes the index if it is missing, and throws if this user may not change it. */
  public void checkWritable() throws IOException {
    writing.use(sql -> sql.update("UPDATE deliberate_index_state SET version = 0 WHERE FALSE"));
  }

  /** The start of a warning. */
  public static String unusable(RunSource source, IOException cause) {
    return "no index can be kept for " + source.location() + " (" + Journal.cause(cause) + ")";
  }

  /** Has these runs read again, though their files look unchanged. */
  public void queue(List<String> names) throws IOException {
    writing.use(
        sql -> {
          queue(sql, names);
          return true;
        });
  }

  private static void queue(IndexSession sql, List<String> names) throws SQLException {
    sql.lock();
    sql.batch(
        "INSERT INTO deliberate_index_changes (name) VALUES (?) ON CONFLICT DO NOTHING",
        names.stream().map(name -> IndexSession.row(name)).toList());
  }

  /** Replaces what is kept of runs that were just deleted or rewritten. */
  public void reread(List<String> names) throws IOException {
    writing.use(
        sql -> {
          queue(sql, names);
          return readQueue(sql, done -> {});
        });
  }

  /** Leaves nothing in the index's files of what {@link #reread} has taken out. */
  public void dropDeleted() throws IOException {
    writing.use(
        sql -> {
          database.dropDeleted(sql);
          return true;
        });
  }

  public Summary summary() throws IOException {
    return reading.use(
        sql ->
            sql.query(
                    "SELECT version, runs, (SELECT max(id) FROM deliberate_index_changes) FROM deliberate_index_state",
                    row -> new Summary(row.getLong(1), row.getLong(2), row.getLong(3)))
                .get(0));
  }

  /** Every run that may match, in no order, with the files that could not be read. */
  public List<String> all(RunQuery query) throws IOException {
    String sql =
        "SELECT name FROM deliberate_index_runs AS run WHERE "
            + conditions(query)
            + " UNION SELECT name FROM deliberate_index_runs WHERE state <> 'SEALED' AND state = 'UNREAD'";
    return reading.use(
        session -> {
          if (session.state("folder_time") < 0) {
            throw new IOException("it was deleted while in use");
          }
          return session.query(sql, row -> row.getString(1));
        });
  }

  public List<String> unsealed() throws IOException {
    return reading.use(
        sql ->
            sql.query(
                "SELECT name FROM deliberate_index_runs WHERE state <> 'SEALED'",
                row -> row.getString(1)));
  }

  /**
   * The next runs that may match and whose last lines are before this place, the latest first.
   *
   * @param atLeast fewer than this many are returned only if there are no more
   */
  public List<ListPosition> latest(RunQuery query, ListPosition before, int atLeast)
      throws IOException {
    Instant since = query.since();
    String older =
        "(last_at, name) < (?, ?)"
            + (since == null ? "" : " AND last_at >= " + ListPosition.millis(since));
    String order = " ORDER BY last_at DESC, name DESC LIMIT " + NEWEST;
    String amongNewest = among("SELECT " + PLACES + " WHERE " + older + order, query);
    String amongAll =
        "WITH matching AS MATERIALIZED (SELECT name, last_at FROM deliberate_index_runs AS run WHERE "
            + (conditions(query) + ") SELECT name, last_at FROM matching WHERE " + older);
    Object[] place = {before.millis(), storable(before.name())};
    return reading.use(
        sql -> {
          List<ListPosition> found = sql.query(amongNewest + order, POSITION, place);
          return found.size() >= atLeast || query.terms().isEmpty()
              ? found
              : sql.query(amongAll + order, POSITION, place);
        });
  }

  /**
   * The runs that may match and had begun by this place, but whose last lines are not before it.
   */
  public List<ListPosition> underWay(RunQuery query, ListPosition at) throws IOException {
    String runs = overlapping(PLACES, at.millis(), at.millis());
    return reading.use(sql -> sql.query(among(runs, query), POSITION)).stream()
        .filter(run -> !run.isBefore(at))
        .toList();
  }

  /**
   * The calls that the filter takes, leaving its words aside and taking its times to the minute.
   *
   * @param step no sum straddles a multiple of this many minutes
   */
  public List<CallSum> calls(RunFilter filter, long step) throws IOException {
    Instant since = filter.times().since();
    Instant until = filter.times().until();
    // Minute 0 holds the calls that have no time, which a filter with times does not take.
    long from = Math.max(CallCounts.minuteOf(since), since == null && until == null ? 0 : 1);
    long to = until == null ? 1L << 32 : CallCounts.minuteOf(until) + 1;
    List<Integer> spans = CallCounts.SPANS.stream().filter(span -> step % span == 0).toList();
    return reading.use(sql -> calls(sql, filter, spans, from, to)).stream()
        .filter(sum -> filter.takes(sum.group()))
        .toList();
  }

  @Override
  public void close() {
    reading.close();
    writing.close();
    if (temporary != null) {
      SqliteIndex.discard(temporary);
    }
  }

  private long readQueue(IndexSession sql, DoubleConsumer progress)
      throws SQLException, IOException {
    long upTo = sql.number("SELECT max(id) FROM deliberate_index_changes");
    double queued = upTo == 0 ? 0 : sql.number("SELECT count(*) FROM deliberate_index_changes");
    IndexWriter writer = new IndexWriter(source, database, sql);
    long done = 0;
    for (int read; (read = writer.readBatch(upTo)) > 0; ) {
      sql.commit();
      done += read;
      progress.accept(Math.min(1, done / queued));
    }
    return done;
  }

  /** Takes the longest periods that fit between the minutes, and shorter ones at the edges. */
  private static List<CallSum> calls(
      IndexSession sql, RunFilter filter, List<Integer> spans, long from, long to)
      throws SQLException {
    if (from >= to) {
      return List.of();
    }
    int span = spans.get(0);
    List<Integer> shorter = spans.subList(1, spans.size());
    long start = (from + span - 1) / span * span;
    long end = to / span * span;
    if (start >= end) {
      return calls(sql, filter, shorter, from, to);
    }
    Map<String, CallGroup> groups = new HashMap<>();
    List<CallSum> sums =
        sql.query(
            "SELECT minute, call_group, calls FROM deliberate_index_calls"
                + " WHERE user_id = ? AND span = ? AND minute >= ? AND minute < ?",
            row ->
                new CallSum(
                    row.getLong(1),
                    groups.computeIfAbsent(row.getString(2), CallGroup::parse),
                    row.getLong(3)),
            CallCounts.userId(filter.user()),
            span,
            start,
            end);
    sums.addAll(calls(sql, filter, shorter, from, start));
    sums.addAll(calls(sql, filter, shorter, end, to));
    return sums;
  }

  /** Those of these few runs that have the query's terms. */
  private String among(String runs, RunQuery query) {
    return "WITH newest AS MATERIALIZED (%s) SELECT name, last_at FROM newest AS run WHERE %s"
        .formatted(runs, query.terms().isEmpty() ? "TRUE" : database.newestHasTerms(query.terms()));
  }

  private String conditions(RunQuery query) {
    List<String> conditions = new ArrayList<>();
    Instant since = query.since();
    Instant until = query.until();
    if (since != null && until != null) {
      String ids = "id FROM deliberate_index_runs";
      conditions.add(
          "run.id IN (%s)"
              .formatted(overlapping(ids, ListPosition.millis(since), ListPosition.millis(until))));
    } else if (since != null) {
      conditions.add("last_at >= " + ListPosition.millis(since));
    } else if (until != null) {
      conditions.add("first_at <= " + ListPosition.millis(until));
    }
    if (!query.terms().isEmpty()) {
      conditions.add(database.hasTerms(query.terms()));
    }
    return conditions.isEmpty() ? "TRUE" : String.join(" AND ", conditions);
  }

  /**
   * Either bound alone may take in half of all runs, so short and long runs are asked for apart.
   * Adding 0 keeps the planner from the index of first times.
   */
  private static String overlapping(String columns, long from, long to) {
    return """
        SELECT %1$s WHERE last_at BETWEEN %2$s AND %3$s + %4$s AND first_at + 0 <= %3$s
        UNION ALL
        SELECT %1$s WHERE last_at - first_at > %4$s AND last_at > %3$s + %4$s AND first_at + 0 <= %3$s
        """
        .formatted(columns, from, to, IndexDatabase.LONG_RUN);
  }

  private static String storable(String name) {
    return name.replace('\0', ' ');
  }
}
