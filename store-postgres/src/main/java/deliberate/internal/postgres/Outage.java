package deliberate.internal.postgres;

import deliberate.internal.thread.DaemonThreads;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Knows whether the server is out. While it is, one thread tries it, and callers do not wait. */
final class Outage {
  /** A server that refuses connections answers within this, so its return is seen at once. */
  private static final long PROBE_WAIT_MILLIS = 1_000;

  private final DataSource server;
  private final Set<Connection> inUse = ConcurrentHashMap.newKeySet();
  private volatile @Nullable SQLException cause;
  private volatile @Nullable Long endedAt;
  private @Nullable CompletableFuture<Boolean> probe;

  Outage(DataSource server) {
    this.server = server;
  }

  /** Throws the outage's cause, if there is one. */
  void requireNone() throws SQLException {
    SQLException known = cause;
    if (known == null) {
      return;
    }
    CompletableFuture<Boolean> started = startProbe();
    if (started != null && !isTimeout(known)) {
      started.copy().completeOnTimeout(false, PROBE_WAIT_MILLIS, TimeUnit.MILLISECONDS).join();
    }
    known = cause;
    if (known != null) {
      throw known;
    }
  }

  /** The connections that are waiting for the server. */
  Set<Connection> inUse() {
    return inUse;
  }

  /** The first timeout frees the other threads too: a blocked write has no timeout of its own. */
  synchronized void began(SQLException failure) {
    if (cause == null) {
      cause = failure;
      if (isTimeout(failure)) {
        List<Connection> waiting = List.copyOf(inUse);
        DaemonThreads.of("deliberate-store-abort", () -> waiting.forEach(Outage::abort)).start();
      }
    }
  }

  boolean wasWithin(Duration time) {
    Long ended = endedAt;
    return cause != null || (ended != null && System.nanoTime() - ended < time.toNanos());
  }

  static boolean isTimeout(Throwable failure) {
    Throwable inner = failure.getCause();
    return inner != null
        ? failure instanceof SocketTimeoutException || isTimeout(inner)
        : failure instanceof SocketTimeoutException
            || failure instanceof SQLTransientConnectionException;
  }

  /** Returns null if one is under way. */
  private synchronized @Nullable CompletableFuture<Boolean> startProbe() {
    if (probe != null && !probe.isDone()) {
      return null;
    }
    probe =
        CompletableFuture.supplyAsync(
            this::answers, task -> DaemonThreads.of("deliberate-store-probe", task).start());
    return probe;
  }

  private boolean answers() {
    try {
      server.getConnection().close();
      endedAt = System.nanoTime();
      cause = null;
      return true;
    } catch (SQLException stillOut) {
      cause = stillOut;
      return false;
    }
  }

  private static void abort(Connection connection) {
    try {
      connection.abort(Runnable::run);
    } catch (SQLException closedMeanwhile) {
      // Its thread is free already.
    }
  }
}
