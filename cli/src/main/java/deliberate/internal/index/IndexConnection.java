package deliberate.internal.index;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One connection to an index, made on first use and again after a failure. Threads take turns. */
final class IndexConnection implements AutoCloseable {
  interface Work<T> {
    T with(IndexSession sql) throws SQLException, IOException;
  }

  private final IndexDatabase database;
  private @Nullable IndexSession session;
  private long generation;

  IndexConnection(IndexDatabase database) {
    this.database = database;
  }

  /** Does the work and commits it. If the index was damaged, does it again on a new one. */
  synchronized <T> T use(Work<T> work) throws IOException {
    for (int attempt = 1; ; attempt++) {
      boolean committed = false;
      try {
        IndexSession sql = session();
        T result = work.with(sql);
        sql.commit();
        committed = true;
        return result;
      } catch (SQLException e) {
        close();
        if (attempt == 2 || !database.repair(e)) {
          throw new IOException(e.getMessage(), e);
        }
      } finally {
        if (!committed) {
          close();
        }
      }
    }
  }

  @Override
  public synchronized void close() {
    IndexSession open = session;
    session = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (SQLException alreadyLost) {
      // What it had not committed is gone either way.
    }
  }

  private IndexSession session() throws SQLException, IOException {
    if (session != null && generation != database.generation()) {
      close();
    }
    if (session == null) {
      session = database.connect();
      generation = database.generation();
    }
    return Objects.requireNonNull(session);
  }
}
