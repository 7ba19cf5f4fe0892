package deliberate.internal.postgres;

import deliberate.internal.postgres.Database.Session;
import deliberate.internal.store.StoreException;
import java.util.List;

/**
 * The tables. A released step never changes; a change is a new step at the end.
 *
 * <p>Replicas of different releases share the tables during an upgrade, so an older release must be
 * able to read and write after any step. Release 0.1.0 refuses tables whose {@link #HISTORY} is
 * past version 1, so steps are counted in a table of their own.
 */
final class Schema {
  /**
   * At version 2, history is compressed, which 0.1.0 cannot read. New tables start there. Those
   * that 0.1.0 made stay at version 1 until an operator says that it is gone.
   */
  static final int VERSION = 2;

  private static final String HISTORY = "deliberate_schema_history";
  private static final String TAKEN = "deliberate_schema_steps";

  private static final List<String> STEPS =
      List.of(
          """
          CREATE TABLE deliberate_documents (
            folder text COLLATE "C" NOT NULL,
            name text COLLATE "C" NOT NULL,
            value text NOT NULL,
            keep_until bigint,
            PRIMARY KEY (folder, name));
          CREATE TABLE deliberate_runs (
            run_id text COLLATE "C" PRIMARY KEY,
            bytes bigint NOT NULL DEFAULT 0,
            lines bigint NOT NULL DEFAULT 0,
            stand_in_bytes bigint NOT NULL DEFAULT 0,
            state text NOT NULL DEFAULT 'open'
              CHECK (state IN ('open', 'sealed', 'recovered', 'pruned')),
            seen timestamptz NOT NULL DEFAULT now());
          CREATE INDEX deliberate_runs_open ON deliberate_runs (run_id) WHERE state = 'open';
          CREATE TABLE deliberate_lines (
            run_id text COLLATE "C" NOT NULL REFERENCES deliberate_runs,
            seq bigint NOT NULL,
            line bytea NOT NULL,
            PRIMARY KEY (run_id, seq));
          CREATE TABLE deliberate_intents (
            run_id text COLLATE "C" NOT NULL REFERENCES deliberate_runs,
            id bigint GENERATED ALWAYS AS IDENTITY,
            intent text NOT NULL,
            PRIMARY KEY (run_id, id));
          """,
          // Ciphertext does not compress, and a short line is not worth the server's time.
          """
          ALTER TABLE deliberate_documents ALTER value SET STORAGE EXTERNAL,
            SET (toast_tuple_target = 8160);
          ALTER TABLE deliberate_lines SET (toast_tuple_target = 8160);
          CREATE TABLE deliberate_replicas (
            id text PRIMARY KEY,
            machine text NOT NULL,
            pid bigint NOT NULL,
            caught_up timestamptz NOT NULL,
            missed timestamptz);
          CREATE FUNCTION deliberate_change_if(
              actions text[], folders text[], names text[], texts text[], times bigint[])
            RETURNS SETOF text LANGUAGE plpgsql SET enable_seqscan = off AS $$
          DECLARE
            outcome text := 'MADE';
            stored text;
            done integer := 0;
          BEGIN
            FOR i IN 1 .. cardinality(actions) LOOP
              IF actions[i] = 'end' THEN
                RETURN NEXT outcome;
                outcome := 'MADE';
              ELSIF outcome <> 'MADE' OR i = done THEN
                CONTINUE;
              ELSIF actions[i] = 'put' THEN
                INSERT INTO deliberate_documents
                  VALUES (folders[i], names[i], texts[i], nullif(times[i], -1))
                  ON CONFLICT (folder, name)
                  DO UPDATE SET value = excluded.value, keep_until = excluded.keep_until;
              ELSIF actions[i] = 'delete' THEN
                DELETE FROM deliberate_documents WHERE folder = folders[i] AND name = names[i];
              ELSIF NOT pg_try_advisory_xact_lock(hashtextextended(folders[i] || '/' || names[i], 0)) THEN
                outcome := 'LOCKED';
              ELSIF actions[i + 1] = 'put' AND names[i + 1] = names[i] AND folders[i + 1] = folders[i] THEN
                -- One statement both compares the document and changes it.
                done := i + 1;
                IF texts[i] IS NULL THEN
                  INSERT INTO deliberate_documents
                    VALUES (folders[i], names[i], texts[done], nullif(times[done], -1))
                    ON CONFLICT DO NOTHING;
                ELSE
                  UPDATE deliberate_documents SET value = texts[done], keep_until = nullif(times[done], -1)
                    WHERE folder = folders[i] AND name = names[i] AND value = texts[i];
                END IF;
                IF NOT FOUND THEN
                  outcome := 'STALE';
                END IF;
              ELSE
                SELECT value INTO stored FROM deliberate_documents
                  WHERE folder = folders[i] AND name = names[i];
                IF stored IS DISTINCT FROM texts[i] THEN
                  outcome := 'STALE';
                END IF;
              END IF;
            END LOOP;
          END $$;
          """,
          "CREATE TABLE deliberate_ledger (number bigint PRIMARY KEY, entry text NOT NULL)",
          // A vacuum for inserts alone would write each large result to disk again, to no reader's
          // gain.
          """
          DO $$ BEGIN
            IF current_setting('server_version_num')::int >= 130000 THEN
              ALTER TABLE deliberate_documents SET (toast.autovacuum_vacuum_insert_threshold = -1);
            END IF;
          END $$
          """,
          """
          -- Before the lines, as a replica that ships takes them.
          LOCK TABLE deliberate_runs;
          -- A line is only added under its run's lock, so only the removal of runs needs a check.
          ALTER TABLE deliberate_lines DROP CONSTRAINT IF EXISTS deliberate_lines_run_id_fkey;
          CREATE FUNCTION deliberate_require_runs() RETURNS trigger LANGUAGE plpgsql
            SET search_path FROM CURRENT AS $$
          BEGIN
            IF EXISTS (SELECT FROM deliberate_lines line
                WHERE NOT EXISTS (SELECT FROM deliberate_runs WHERE run_id = line.run_id)) THEN
              RAISE foreign_key_violation USING MESSAGE =
                'these runs still have rows in deliberate_lines; remove runs with deliberate prune';
            END IF;
            RETURN NULL;
          END $$;
          CREATE TRIGGER deliberate_require_runs AFTER DELETE OR TRUNCATE ON deliberate_runs
            EXECUTE FUNCTION deliberate_require_runs();
          -- Long values stay out of the pages whose rows change, which a vacuum must write again.
          ALTER TABLE deliberate_documents RESET (toast_tuple_target);
          -- ANALYZE too writes the pages that it samples, and no query here needs a large sample.
          ALTER TABLE deliberate_lines ALTER run_id SET STATISTICS 5, ALTER seq SET STATISTICS 5,
            ALTER line SET STATISTICS 1;
          ALTER TABLE deliberate_documents ALTER folder SET STATISTICS 10, ALTER name SET STATISTICS 10,
            ALTER value SET STATISTICS 1, ALTER keep_until SET STATISTICS 10;
          DO $$ BEGIN
            IF current_setting('server_version_num')::int >= 130000 THEN
              ALTER TABLE deliberate_lines SET (autovacuum_vacuum_insert_threshold = -1,
                toast.autovacuum_vacuum_insert_threshold = -1);
              ALTER TABLE deliberate_documents SET (autovacuum_vacuum_insert_threshold = -1);
            END IF;
          END $$
          """);

  /** As Flyway, which 0.1.0 migrates with, makes it. */
  private static final String CREATE_HISTORY =
      """
      CREATE TABLE IF NOT EXISTS deliberate_schema_history (
        installed_rank integer PRIMARY KEY, version varchar(50), description varchar(200) NOT NULL,
        type varchar(20) NOT NULL, script varchar(1000) NOT NULL, checksum integer,
        installed_by varchar(100) NOT NULL, installed_on timestamp NOT NULL DEFAULT now(),
        execution_time integer NOT NULL, success boolean NOT NULL)
      """;

  private static final String RAISE_VERSION =
      """
      INSERT INTO deliberate_schema_history
        SELECT coalesce(max(installed_rank), 0) + 1, ?, 'Compressed history', 'JDBC', '', NULL,
          current_user, now(), 0, true
        FROM deliberate_schema_history
      """;

  private Schema() {}

  /**
   * Takes the missing steps in the session's one transaction, which a pooler keeps together.
   * Returns the tables' version.
   */
  static int update(Session session) {
    if (session.query("SELECT current_schema()", row -> row.getString(1) == null).get(0)) {
      throw new StoreException.Misconfigured(
          "the PostgreSQL store cannot be used: its schema does not exist, or this user may not use"
              + " it; check store.url");
    }
    if (stepsTaken(session) < STEPS.size()) {
      // Replicas that start together take turns, and each looks again.
      lock(session);
      session.update("CREATE TABLE IF NOT EXISTS " + TAKEN + " (step integer PRIMARY KEY)");
      for (int step = stepsTaken(session) + 1; step <= STEPS.size(); step++) {
        session.script(STEPS.get(step - 1));
        session.update("INSERT INTO " + TAKEN + " VALUES (?)", step);
        if (step == 1) {
          session.update(CREATE_HISTORY);
          closeToFirstRelease(session);
        }
      }
    }
    return version(session);
  }

  /** Returns false if the tables were at {@link #VERSION} already. */
  static boolean closeToFirstRelease(Session session) {
    lock(session);
    return version(session) < VERSION && session.update(RAISE_VERSION, String.valueOf(VERSION)) > 0;
  }

  private static void lock(Session session) {
    session.update("SELECT pg_advisory_xact_lock(hashtextextended(?, 0))", HISTORY);
  }

  /** Release 0.1.0 took the first step, and did not count it. */
  private static int stepsTaken(Session session) {
    return Math.max(Math.min(version(session), 1), highest(session, TAKEN, "step"));
  }

  private static int version(Session session) {
    int version = highest(session, HISTORY, "CASE WHEN success THEN version::int END");
    if (version > VERSION) {
      throw new StoreException.Misconfigured(
          "the database's tables are at version " + version + "; upgrade Deliberate to use them");
    }
    return version;
  }

  private static int highest(Session session, String table, String column) {
    // Unlike to_regclass, this sees a table that was made while the transaction waited.
    String exists =
        "SELECT 1 FROM pg_tables WHERE schemaname = ANY (current_schemas(false)) AND tablename = ?";
    return session.query(exists, row -> true, table).isEmpty()
        ? 0
        : session.query("SELECT max(" + column + ") FROM " + table, row -> row.getInt(1)).get(0);
  }
}
