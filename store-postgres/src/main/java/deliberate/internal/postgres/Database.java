package deliberate.internal.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import deliberate.internal.store.StoreException;
import deliberate.internal.thread.DaemonThreads;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The pool, and transactions on it. It connects on first use and again after any outage. */
final class Database implements AutoCloseable {
  private static final int POOL_SIZE = 8;
  private static final int ATTEMPTS = 3;

  /** A wrong user, password, database or schema, or no right to the tables. */
  private static final Set<String> MISCONFIGURED =
      Set.of("28000", "28P01", "3D000", "3F000", "42501");

  private static final String DEADLOCK = "40P01";

  /** The server ended a session that was idle for too long, or is read-only after a failover. */
  private static final Set<String> SPENT = Set.of("25P03", "25006");

  private final DriverConnector connector;
  private final AtomicBoolean probing = new AtomicBoolean();
  private volatile @Nullable HikariDataSource pool;
  private volatile @Nullable SQLException outage;
  private volatile long nextProbe = System.nanoTime();

  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  Database(String url) {
    connector = new DriverConnector(url);
  }

  /**
   * Runs the work in one transaction, and again if it failed in a way that cannot have committed.
   */
  <T extends @Nullable Object> T transact(Function<Session, T> work) {
    // In an outage one thread at a time waits for a connection, and the rest are told at once.
    SQLException down = outage;
    if (down != null
        && (System.nanoTime() - nextProbe < 0 || !probing.compareAndSet(false, true))) {
      throw failure(down);
    }
    boolean interrupted = Thread.interrupted();
    try {
      if (down != null) {
        probe();
      }
      for (int attempt = 1; ; attempt++) {
        HikariDataSource source = pool();
        try (Connection connection = source.isClosed() ? unpooled() : source.getConnection()) {
          T result = work.apply(new Session(connection));
          connection.commit();
          outage = null;
          return result;
        } catch (Failed e) {
          if (attempt == ATTEMPTS || !e.mayPass()) {
            throw failure(e.failure);
          }
          if (e.needsNewConnection() && !source.isClosed()) {
            source.getHikariPoolMXBean().softEvictConnections();
          }
        }
      }
    } catch (SQLException e) {
      if (isConnectionLoss(e)) {
        outage = e;
      }
      throw failure(e);
    } finally {
      if (down != null) {
        probing.set(false);
      }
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

  String location() {
    return connector.location();
  }

  @Override
  public synchronized void close() {
    if (pool != null) {
      pool.close();
    }
  }

  /** The pool waits out its whole timeout even for a refused connection; the driver does not. */
  private void probe() throws SQLException {
    long began = System.nanoTime();
    try {
      connector.getConnection().close();
    } catch (SQLException stillDown) {
      // A server that does not answer at all may take a third of the callers' time, and no more.
      long now = System.nanoTime();
      nextProbe = now + 2 * (now - began);
      throw stillDown;
    }
  }

  /** For the calls that a host makes as it shuts down. */
  private Connection unpooled() throws SQLException {
    Connection connection = connector.getConnection();
    connection.setAutoCommit(false);
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    return connection;
  }

  private HikariDataSource pool() throws SQLException {
    HikariDataSource open = pool;
    if (open != null) {
      return open;
    }
    // Libraries and the threads they start must find our classes, and not hold on to the host's.
    Thread thread = Thread.currentThread();
    ClassLoader hosts = thread.getContextClassLoader();
    thread.setContextClassLoader(Database.class.getClassLoader());
    try {
      Schema.update(connector);
      return start();
    } finally {
      thread.setContextClassLoader(hosts);
    }
  }

  private synchronized HikariDataSource start() {
    if (pool == null) {
      HikariConfig config = new HikariConfig();
      config.setPoolName("deliberate-store");
      config.setDataSource(connector);
      config.setAutoCommit(false);
      config.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
      config.setMinimumIdle(1);
      config.setMaximumPoolSize(POOL_SIZE);
      config.setConnectionTimeout(5_000);
      config.setValidationTimeout(2_000);
      config.setInitializationFailTimeout(-1);
      config.setThreadFactory(task -> DaemonThreads.of("deliberate-store-pool", task));
      pool = new HikariDataSource(config);
    }
    return pool;
  }

  private static boolean isConnectionLoss(SQLException e) {
    String state = String.valueOf(e.getSQLState());
    return state.startsWith("08") || state.startsWith("57P");
  }

  private static StoreException failure(SQLException e) {
    // The pool's timeout wraps the reason that it has no connection.
    SQLException cause = e.getCause() instanceof SQLException inner ? inner : e;
    String message = "the PostgreSQL store cannot be used: " + cause.getMessage();
    return MISCONFIGURED.contains(String.valueOf(cause.getSQLState()))
        ? new StoreException.Misconfigured(message + "; check store.url")
        : new StoreException(message, e);
  }

  /** Statements in one transaction. Values are always parameters. */
  record Session(Connection connection) {

    /** Several statements go in one round trip. Returns how many rows the first changed. */
    int update(String sql, @Nullable Object... values) {
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        bind(statement, values);
        statement.execute();
        return statement.getUpdateCount();
      } catch (SQLException e) {
        throw new Failed(e);
      }
    }

    /** The rows of the last statement; several go in one round trip. */
    <T> List<T> query(String sql, Row<T> reader, @Nullable Object... values) {
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        bind(statement, values);
        List<T> rows = new ArrayList<>();
        for (boolean more = statement.execute(); more; more = statement.getMoreResults()) {
          rows.clear();
          try (ResultSet result = statement.getResultSet()) {
            while (result.next()) {
              rows.add(reader.read(result));
            }
          }
        }
        return rows;
      } catch (SQLException e) {
        throw new Failed(e);
      }
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] values)
        throws SQLException {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
    }
  }

  /** A statement failed before the commit. */
  private static final class Failed extends RuntimeException {
    private final SQLException failure;

    Failed(SQLException failure) {
      super(failure);
      this.failure = failure;
    }

    boolean mayPass() {
      return needsNewConnection() || DEADLOCK.equals(failure.getSQLState());
    }

    boolean needsNewConnection() {
      return isConnectionLoss(failure) || SPENT.contains(String.valueOf(failure.getSQLState()));
    }
  }
}
