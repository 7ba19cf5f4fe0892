package deliberate.internal.index;

import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.record.RunSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An index in the fleet's database. Triggers queue each run whose lines change, whoever changes
 * them. The first reader makes the tables; they are no part of the store's versioned schema, so a
 * replica of any release works beside them, and works on if they are dropped.
 */
record PostgresIndex(FleetStore store) implements IndexDatabase {
  private static final int PATIENCE_MILLIS = 120_000;
  private static final long LOCK_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final List<String> NAMES =
      Stream.of("state", "runs", "calls", "terms", "changes")
          .map("deliberate_index_"::concat)
          .toList();

  /** So a batch of runs that are fetched together takes at most 32 MB. */
  private static final int SMALL_RUN_BYTES = 32 << 10;

  /**
   * A pooler keeps no setting between transactions. Tables that were just filled have no
   * statistics, and the planner would read them whole.
   */
  private static final String OPENING =
      """
      SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
      SET LOCAL lock_timeout = %d; SET LOCAL enable_seqscan = off; SET LOCAL jit = off;
      SET LOCAL synchronous_commit = off;
      DO $path$ BEGIN PERFORM set_config('search_path', %s, true); END $path$
      """;

  /** The function runs with its maker's rights, since a replica may be another user. */
  private static final String MORE_TABLES =
      """
      CREATE TABLE deliberate_index_terms (id bigint PRIMARY KEY, terms int[] NOT NULL);
      CREATE INDEX deliberate_index_by_term ON deliberate_index_terms USING gin (terms);
      CREATE TABLE deliberate_index_changes (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text NOT NULL);
      CREATE FUNCTION deliberate_index_queue() RETURNS trigger
        LANGUAGE plpgsql SECURITY DEFINER SET search_path = {schema}, pg_temp AS $$
        BEGIN
          IF to_regclass('deliberate_index_changes') IS NOT NULL THEN
            INSERT INTO deliberate_index_changes (name)
              SELECT DISTINCT run_id || '.jsonl' FROM changed;
          END IF;
          RETURN NULL;
        END $$;
      CREATE TRIGGER deliberate_index_insert AFTER INSERT ON deliberate_lines
        REFERENCING NEW TABLE AS changed EXECUTE FUNCTION deliberate_index_queue();
      CREATE TRIGGER deliberate_index_update AFTER UPDATE ON deliberate_lines
        REFERENCING NEW TABLE AS changed EXECUTE FUNCTION deliberate_index_queue();
      CREATE TRIGGER deliberate_index_delete AFTER DELETE ON deliberate_lines
        REFERENCING OLD TABLE AS changed EXECUTE FUNCTION deliberate_index_queue();
      """;

  @Override
  public IndexSession connect() throws SQLException {
    Connection connection = store.connect();
    try {
      connection.setNetworkTimeout(Runnable::run, PATIENCE_MILLIS);
      IndexSession first = new IndexSession(connection);
      String path =
          first
              .query(
                  "SELECT quote_literal(current_setting('search_path'))", row -> row.getString(1))
              .get(0);
      first.commit();
      IndexSession sql =
          new IndexSession(
              connection, OPENING.formatted(PATIENCE_MILLIS / 2, path), PostgresIndex::lock);
      if (!isWhole(sql)) {
        sql.query(
            "SELECT pg_advisory_xact_lock(hashtextextended('deliberate_index', 0))", row -> true);
        if (!isWhole(sql)) {
          create(sql);
        }
      }
      sql.commit();
      return sql;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public boolean repair(SQLException failure) {
    // The next connection makes what was dropped. An idle one may just have been cut, and a lock
    // may be free by now.
    return String.valueOf(failure.getSQLState()).matches("42P01|08.*|57P.*|55P03|40P01");
  }

  @Override
  public boolean findChanges(IndexSession sql, boolean thorough) throws SQLException {
    // The triggers have queued them all, but for those that were there before the triggers.
    if (sql.state("folder_time") < 0) {
      sql.lock();
      if (sql.update("UPDATE deliberate_index_state SET folder_time = 0 WHERE folder_time < 0")
          > 0) {
        sql.update(
            "INSERT INTO deliberate_index_changes (name) SELECT run_id || '.jsonl'"
                + " FROM deliberate_runs WHERE state <> 'pruned' ORDER BY run_id");
      }
    }
    return true;
  }

  @Override
  public long stamp(String name) {
    return 0;
  }

  @Override
  public Map<String, byte[]> fetchTogether(IndexSession sql, List<String> names)
      throws SQLException {
    Object ids = names.stream().map(RunSource::id).toArray(String[]::new);
    return sql
        .query(
            """
            SELECT run_id, (SELECT string_agg(line || '\\x0a'::bytea, '' ORDER BY seq)
                FROM deliberate_lines WHERE run_id = run.run_id)
              FROM deliberate_runs AS run WHERE run_id = ANY (?) AND bytes + stand_in_bytes < ?
            """,
            row ->
                Map.entry(
                    row.getString(1) + RunSource.SUFFIX,
                    Objects.requireNonNullElse(row.getBytes(2), new byte[0])),
            ids,
            SMALL_RUN_BYTES)
        .stream()
        .filter(run -> run.getValue().length > 0)
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  @Override
  public void addTerms(IndexSession sql, Map<Long, RunTerms> terms) throws SQLException {
    List<@Nullable Object[]> rows = new ArrayList<>();
    terms.forEach((id, ofRun) -> rows.add(IndexSession.row(id, "{" + ofRun.join(",") + "}")));
    sql.batch("INSERT INTO deliberate_index_terms VALUES (?, ?::int[])", rows);
  }

  @Override
  public String removeTerms() {
    return "DELETE FROM deliberate_index_terms WHERE id = ?";
  }

  @Override
  public String hasTerms(RunTerms terms) {
    return "run.id IN (SELECT id FROM deliberate_index_terms WHERE terms @> '{%s}')"
        .formatted(terms.join(","));
  }

  @Override
  public String newestHasTerms(RunTerms terms) {
    return "(SELECT terms @> '{%s}' FROM deliberate_index_terms WHERE id = run.id)"
        .formatted(terms.join(","));
  }

  /**
   * Waits outside any transaction. The holder reads long runs on a second connection, and would
   * never get one from a small pool that those who wait for it had filled.
   */
  private static void lock(IndexSession sql) throws SQLException {
    long version = -1;
    long deadline = 0;
    while (sql.number("SELECT 1 FROM deliberate_index_state FOR UPDATE SKIP LOCKED") == 0) {
      long latest = sql.state("version");
      sql.commit();
      if (latest != version) {
        version = latest;
        deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS);
      } else if (System.nanoTime() - deadline > 0) {
        throw new SQLException("another process holds the index's lock, and makes no progress");
      }
      LockSupport.parkNanos(LOCK_PAUSE_NANOS);
    }
  }

  private static boolean isWhole(IndexSession sql) throws SQLException {
    // Not to_regclass, whose cache would miss tables that were made while we waited for the lock.
    long tables =
        sql.number(
            "SELECT count(*) FROM pg_class JOIN pg_namespace AS schema ON schema.oid = relnamespace"
                + " WHERE nspname = current_schema() AND relname = ANY (?::name[])",
            "{" + String.join(",", NAMES) + "}");
    long triggers =
        sql.number(
            "SELECT count(*) FROM pg_trigger WHERE tgrelid = 'deliberate_lines'::regclass"
                + " AND tgname LIKE 'deliberate_index%' AND tgenabled <> 'D'");
    return tables == NAMES.size() && triggers == 3 && sql.state("format") == FORMAT;
  }

  private static void create(IndexSession sql) throws SQLException {
    String schema =
        sql.query("SELECT quote_ident(current_schema())", row -> row.getString(1)).get(0);
    // Replicas' lines wait behind a trigger that waits to be made, so it does not wait for long.
    sql.script(
        "SET LOCAL lock_timeout = '2s'; DROP FUNCTION IF EXISTS deliberate_index_queue CASCADE;"
            + ("DROP TABLE IF EXISTS " + String.join(", ", NAMES) + ";")
            + TABLES
                .replace("{id}", "bigint")
                .replace("{name}", "text COLLATE \"C\"")
                .replace("{clustered}", "")
            + MORE_TABLES.replace("{schema}", schema));
  }
}
