package deliberate.internal.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.contract.FleetContract;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.postgres.server.PrivatePostgres;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** A fleet on PostgreSQL, and the means to look at its tables. */
abstract class PostgresFixture extends FleetContract {
  final PrivatePostgres server = PrivatePostgres.shared();

  String sql(String command) throws SQLException {
    return PrivatePostgres.sql(fleet.url, command);
  }

  static String id(Path runFile) {
    return runFile.getFileName().toString().replace(".jsonl", "");
  }

  /** Null if the store has none. */
  String copy(Path runFile) throws IOException {
    try (FleetStore store = FleetStore.open(fleet.url);
        InputStream in = store.read(id(runFile))) {
      return in == null ? null : new String(in.readAllBytes(), UTF_8);
    }
  }

  static <T> List<T> together(int threads, List<Callable<T>> calls) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> result : pool.invokeAll(calls)) {
        results.add(result.get());
      }
      return results;
    } finally {
      pool.shutdown();
    }
  }
}
