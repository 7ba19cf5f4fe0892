package deliberate.internal.postgres;

import deliberate.internal.store.StoreException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;

/** The tables. A released step never changes; a change is a new step at the end. */
final class Schema {
  private static final String HISTORY = "deliberate_schema_history";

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
          """);

  private Schema() {}

  /** Flyway is slow to start, so it is loaded only when there is a step to take. */
  static void update(DataSource source) throws SQLException {
    int version = version(source);
    if (version > STEPS.size()) {
      throw new StoreException.Misconfigured(
          "the database's tables are at version " + version + "; upgrade Deliberate to use them");
    }
    if (version < STEPS.size()) {
      Migrator.migrate(source);
    }
  }

  private static int version(DataSource source) throws SQLException {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      try (ResultSet table =
          statement.executeQuery("SELECT to_regclass('" + HISTORY + "'), current_schema()")) {
        if (!table.next() || table.getString(2) == null) {
          throw new SQLException("its schema does not exist, or this user may not use it", "3F000");
        }
        if (table.getString(1) == null) {
          return 0;
        }
      }
      try (ResultSet latest =
          statement.executeQuery("SELECT max(version::int) FROM " + HISTORY + " WHERE success")) {
        return latest.next() ? latest.getInt(1) : 0;
      }
    }
  }

  private static final class Migrator {
    static void migrate(DataSource source) throws SQLException {
      JavaMigration[] steps = new JavaMigration[STEPS.size()];
      Arrays.setAll(steps, i -> new Step(i + 1));
      // Replicas that start together would otherwise race to create Flyway's own table.
      try (Connection turn = source.getConnection();
          Statement statement = turn.createStatement()) {
        turn.setAutoCommit(false);
        statement.execute("SELECT pg_advisory_xact_lock(hashtextextended('" + HISTORY + "', 0))");
        Flyway.configure(Schema.class.getClassLoader())
            .dataSource(source)
            .loggers("slf4j")
            .table(HISTORY)
            .locations(new String[0])
            .javaMigrations(steps)
            .baselineOnMigrate(true)
            .baselineVersion("0")
            .load()
            .migrate();
      } catch (FlywayException e) {
        // The server's own error says whether waiting can help; Flyway wraps it.
        Throwable cause = e;
        while (!(cause instanceof SQLException) && cause.getCause() != null) {
          cause = cause.getCause();
        }
        throw new SQLException(
            "its tables could not be created: " + cause.getMessage(),
            cause instanceof SQLException refused ? refused.getSQLState() : null,
            e);
      }
    }
  }

  private record Step(int number) implements JavaMigration {
    @Override
    public MigrationVersion getVersion() {
      return MigrationVersion.fromVersion(Integer.toString(number));
    }

    @Override
    public String getDescription() {
      return "Deliberate " + number;
    }

    @Override
    public Integer getChecksum() {
      return STEPS.get(number - 1).hashCode();
    }

    @Override
    public boolean canExecuteInTransaction() {
      return true;
    }

    @Override
    public void migrate(Context context) throws SQLException {
      try (Statement statement = context.getConnection().createStatement()) {
        statement.execute(STEPS.get(number - 1));
      }
    }
  }
}
