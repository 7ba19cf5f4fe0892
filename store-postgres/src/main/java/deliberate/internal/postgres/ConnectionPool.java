package deliberate.internal.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import deliberate.internal.thread.DaemonThreads;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The open connections. There are none until the first use. */
final class ConnectionPool {
  private static final int SIZE = 8;

  private final DataSource server;
  private final FirstUse firstUse;
  private volatile @Nullable HikariDataSource pool;
  private volatile boolean mustBeReplaced;
  private volatile boolean isClosed;

  interface FirstUse {
    void prepare() throws SQLException;
  }

  ConnectionPool(DataSource server, FirstUse firstUse) {
    this.server = server;
    this.firstUse = firstUse;
  }

  DataSource source() throws SQLException {
    HikariDataSource open = pool;
    if (open != null && (isClosed || !mustBeReplaced)) {
      // A host makes calls as it shuts down, when the pool is closed.
      return isClosed ? server : open;
    }
    // Libraries and the threads they start must find our classes, and not hold on to the host's.
    Thread thread = Thread.currentThread();
    ClassLoader hosts = thread.getContextClassLoader();
    thread.setContextClassLoader(ConnectionPool.class.getClassLoader());
    try {
      // After a full heap, this also shows that there is room for a new pool.
      firstUse.prepare();
      return start();
    } finally {
      thread.setContextClassLoader(hosts);
    }
  }

  /**
   * After an error such as a full heap, the pool may have lost connections for good, with their
   * locks. This itself needs no memory.
   */
  void replaceOnNextUse() {
    mustBeReplaced = true;
  }

  void evictConnections() {
    HikariDataSource open = pool;
    if (open != null && !open.isClosed()) {
      open.getHikariPoolMXBean().softEvictConnections();
    }
  }

  void close() {
    HikariDataSource open = pool;
    if (open != null) {
      isClosed = true;
      // The pool would wait for its attempts to reach a server that hangs.
      DaemonThreads.runFor("deliberate-store-close", Duration.ofMillis(500), open::close);
    }
  }

  private synchronized HikariDataSource start() {
    HikariDataSource old = pool;
    if (old != null && !mustBeReplaced) {
      return old;
    }
    if (old != null) {
      old.close();
    }
    HikariConfig config = new HikariConfig();
    config.setPoolName("deliberate-store");
    config.setDataSource(server);
    config.setAutoCommit(false);
    config.setMinimumIdle(1);
    config.setMaximumPoolSize(SIZE);
    config.setConnectionTimeout(5_000);
    config.setValidationTimeout(2_000);
    config.setInitializationFailTimeout(-1);
    config.setThreadFactory(ConnectionPool::thread);
    HikariDataSource started = new HikariDataSource(config);
    pool = started;
    mustBeReplaced = false;
    return started;
  }

  private static Thread thread(Runnable task) {
    Thread thread = DaemonThreads.of("deliberate-store-pool", task);
    // A full heap ends it, and the pool makes another. That is not for the host's handler.
    thread.setUncaughtExceptionHandler((ended, error) -> {});
    return thread;
  }
}
