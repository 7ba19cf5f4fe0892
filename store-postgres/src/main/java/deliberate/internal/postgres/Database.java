package deliberate.internal.postgres;

import deliberate.internal.store.StoreException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Transactions on the server. It connects on first use and again after any outage. */
final class Database implements AutoCloseable {
  private static final int ATTEMPTS = 3;

  /** Long enough for the server to end the session of a replica that hangs with a lock. */
  private static final Duration LOCK_PATIENCE = Duration.ofSeconds(30);

  private static final Duration LONG_STATEMENT = Duration.ofSeconds(60);
  private static final Duration MIGRATION = Duration.ofMinutes(30);

  /** A wrong user, password, database or schema. */
  private static final Set<String> MISCONFIGURED = Set.of("28000", "28P01", "3D000", "3F000");

  private static final String NO_RIGHT = "42501";

  /** A deadlock, or a wait for a lock that timed out. */
  private static final Set<String> LOCKED = Set.of("40P01", "55P03");

  /** The server ended a session that was idle for too long, or is read-only after a failover. */
  private static final Set<String> SPENT = Set.of("25P03", "25006");

  private final DriverConnector connector;
  private final Outage outage;
  private final ConnectionPool pool;
  private volatile boolean isOpenToFirstRelease = true;

  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  Database(String url) {
    connector = new DriverConnector(url);
    outage = new Outage(connector);
    pool = new ConnectionPool(connector, this::updateSchema);
  }

  /**
   * Runs the work in one transaction, and again if a statement failed in a way that may pass. The
   * server may take a minute over each statement.
   */
  <T extends @Nullable Object> T transact(Function<Session, T> work) {
    return promptly(
        session -> {
          session.allow(LONG_STATEMENT);
          return work.apply(session);
        });
  }

  /** The same, for work that a call waits for: a few seconds of silence are an outage. */
  <T extends @Nullable Object> T promptly(Function<Session, T> work) {
    boolean interrupted = Thread.interrupted();
    try {
      long began = System.nanoTime();
      for (int lost = 0; ; ) {
        outage.requireNone();
        try {
          return once(pool.source(), work);
        } catch (Failed e) {
          if (e.needsNewConnection() && ++lost < ATTEMPTS) {
            pool.evictConnections();
          } else if (!e.isLocked() || System.nanoTime() - began > LOCK_PATIENCE.toNanos()) {
            throw e.failure;
          }
        }
      }
    } catch (SQLException e) {
      if (isConnectionLoss(e) || Outage.isTimeout(e)) {
        outage.began(e);
        pool.evictConnections();
      }
      throw failure(e);
    } catch (RuntimeException | Error e) {
      if (isError(e)) {
        pool.replaceOnNextUse();
      }
      throw e;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** One statement, as a transaction of its own. */
  void update(String sql, @Nullable Object... values) {
    transact(session -> session.update(sql, values));
  }

  <T> List<T> query(String sql, Row<T> reader, @Nullable Object... values) {
    return transact(session -> session.query(sql, reader, values));
  }

  /**
   * A connection that the caller closes. The tables exist, and its first transaction has our
   * settings.
   */
  Connection connect() {
    promptly(session -> true);
    try {
      Connection connection = connector.getConnection();
      try {
        new Session(connection, connector.preamble()).query("SELECT 1", row -> true);
        return connection;
      } catch (Failed e) {
        connection.close();
        throw e.failure;
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  String location() {
    return connector.location();
  }

  long connectionsOpened() {
    return connector.opened();
  }

  /** As it was when this process connected; true until then. */
  boolean isOpenToFirstRelease() {
    return isOpenToFirstRelease;
  }

  boolean isBehindPooler() {
    return !connector.preamble().isEmpty();
  }

  boolean hadOutageWithin(Duration time) {
    return outage.wasWithin(time);
  }

  @Override
  public void close() {
    pool.close();
  }

  private <T extends @Nullable Object> T once(DataSource source, Function<Session, T> work)
      throws SQLException {
    Connection connection = source.getConnection();
    boolean isSound = true;
    try {
      outage.inUse().add(connection);
      T result = work.apply(new Session(connection, connector.preamble()));
      if (!connection.getAutoCommit()) {
        connection.commit();
      }
      return result;
    } catch (RuntimeException | Error e) {
      isSound = !isError(e);
      throw e;
    } finally {
      outage.inUse().remove(connection);
      if (isSound) {
        connection.close();
      } else {
        // On a full heap its rollback could fail too, and the next to use it would commit the rest.
        connection.abort(Runnable::run);
      }
    }
  }

  /** The JVM reuses one OutOfMemoryError, which try-with-resources then wraps in an exception. */
  private static boolean isError(Throwable failure) {
    return failure instanceof Error || failure.getCause() instanceof Error;
  }

  private void updateSchema() throws SQLException {
    isOpenToFirstRelease = once(connector, Schema::update) < Schema.VERSION;
  }

  private static boolean isConnectionLoss(SQLException e) {
    String state = String.valueOf(e.getSQLState());
    return state.startsWith("08") || state.startsWith("57P");
  }

  private static StoreException failure(SQLException e) {
    // The pool's timeout wraps the reason that it has no connection.
    SQLException cause = e.getCause() instanceof SQLException inner ? inner : e;
    String reason = Outage.isTimeout(e) ? "the server does not answer" : cause.getMessage();
    String message = "the PostgreSQL store cannot be used: " + reason;
    if (NO_RIGHT.equals(cause.getSQLState())) {
      return new StoreException.Misconfigured(
          message + "; give the user in store.url that right, or name the user that has it");
    }
    return MISCONFIGURED.contains(String.valueOf(cause.getSQLState()))
        ? new StoreException.Misconfigured(message + "; check store.url")
        : new StoreException(message, e);
  }

  /** Statements in one transaction. Values are always parameters. */
  static final class Session {
    private final Connection connection;
    private String preamble;
    private boolean hasBegun;

    private Session(Connection connection, String preamble) {
      this.connection = connection;
      this.preamble = preamble;
    }

    /** Several statements go in one round trip. Returns how many rows the first changed. */
    int update(String sql, @Nullable Object... values) {
      try (PreparedStatement statement = connection.prepareStatement(preamble + sql)) {
        execute(statement, values);
        return statement.getUpdateCount();
      } catch (SQLException e) {
        throw new Failed(e);
      }
    }

    /** The rows of the last statement that has any; several go in one round trip. */
    <T> List<T> query(String sql, Row<T> reader, @Nullable Object... values) {
      try (PreparedStatement statement = connection.prepareStatement(preamble + sql)) {
        ResultSet last = null;
        for (boolean more = execute(statement, values);
            more;
            more = statement.getMoreResults(Statement.KEEP_CURRENT_RESULT)) {
          last = statement.getResultSet();
        }
        List<T> rows = new ArrayList<>();
        while (last != null && last.next()) {
          rows.add(reader.read(last));
        }
        return rows;
      } catch (SQLException e) {
        throw new Failed(e);
      }
    }

    /** The transaction's last statement, which is committed in the same round trip. */
    <T> List<T> queryAndCommit(String sql, Row<T> reader, @Nullable Object... values) {
      if (hasBegun || !preamble.isEmpty()) {
        return query(sql + "; COMMIT", reader, values);
      }
      try {
        // That spares the server a BEGIN and a COMMIT.
        connection.setAutoCommit(true);
      } catch (SQLException e) {
        throw new Failed(e);
      }
      return query(sql, reader, values);
    }

    /** A step of the schema, which has no parameters and may take long. */
    void script(String sql) {
      allow(MIGRATION);
      try (Statement statement = connection.createStatement()) {
        statement.execute(preamble + sql);
        preamble = "";
      } catch (SQLException e) {
        throw new Failed(e);
      }
    }

    private void allow(Duration silence) {
      try {
        int set = connection.getNetworkTimeout();
        if (set != 0 && set < silence.toMillis()) {
          connection.setNetworkTimeout(Runnable::run, (int) silence.toMillis());
        }
      } catch (SQLException e) {
        throw new Failed(e);
      }
    }

    /** Goes on to the caller's first result, and returns whether that has rows. */
    private boolean execute(PreparedStatement statement, @Nullable Object[] values)
        throws SQLException {
      hasBegun = true;
      bind(statement, values);
      boolean hasRows = statement.execute();
      if (!preamble.isEmpty()) {
        preamble = "";
        statement.getMoreResults();
        hasRows = statement.getMoreResults();
      }
      return hasRows;
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] values)
        throws SQLException {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
    }
  }

  /** A statement failed. Work that sends its own commit must be safe to run again after one. */
  static final class Failed extends RuntimeException {
    private final SQLException failure;

    Failed(SQLException failure) {
      super(failure);
      this.failure = failure;
    }

    boolean isLocked() {
      return LOCKED.contains(String.valueOf(failure.getSQLState()));
    }

    boolean needsNewConnection() {
      return (isConnectionLoss(failure) && !Outage.isTimeout(failure))
          || SPENT.contains(String.valueOf(failure.getSQLState()));
    }
  }
}
