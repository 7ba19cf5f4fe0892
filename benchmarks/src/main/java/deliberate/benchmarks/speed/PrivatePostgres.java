package deliberate.benchmarks.speed;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** A new PostgreSQL server on this machine, which syncs its commits as a real one does. */
final class PrivatePostgres implements AutoCloseable {
  private static final String SCRIPT = Bench.ROOT.resolve("scripts/private-postgres").toString();

  private final Bench bench;
  private final Path data = Files.createTempDirectory("speed-postgres");
  private final String url;

  PrivatePostgres(Bench bench) throws IOException, InterruptedException {
    this.bench = bench;
    String port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = String.valueOf(free.getLocalPort());
    }
    url = "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=test";
    bench.run(List.of("env", "FSYNC=on", SCRIPT, "start", data.toString(), port));
  }

  /** The {@code store} section that uses it. */
  String config() {
    return "store: {url: '%s', key: %s}\n".formatted(url, "0123456789abcdef".repeat(4));
  }

  Connection connect() throws SQLException {
    return DriverManager.getConnection(url);
  }

  long sealedRuns() throws SQLException {
    try (var connection = connect();
        var statement = connection.createStatement();
        var count =
            statement.executeQuery("SELECT count(*) FROM deliberate_runs WHERE state = 'sealed'")) {
      count.next();
      return count.getLong(1);
    }
  }

  @Override
  public void close() throws IOException {
    bench.start(List.of(SCRIPT, "stop", data.toString())).onExit().join();
    Bench.delete(data);
  }
}
