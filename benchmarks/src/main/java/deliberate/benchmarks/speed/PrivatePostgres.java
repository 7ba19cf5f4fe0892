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
import java.util.stream.Stream;

/** A new PostgreSQL server on this machine, which syncs its commits as a real one does. */
final class PrivatePostgres implements AutoCloseable {
  private static final String SCRIPT = Bench.ROOT.resolve("scripts/private-postgres").toString();

  private final Bench bench;

  /** Not in the usual temporary folder, which may be in memory, where an fsync is free. */
  private final Path data = Files.createTempDirectory(Path.of("/var/tmp"), "speed-postgres");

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

  double number(String query) throws SQLException {
    try (var connection = connect();
        var statement = connection.createStatement();
        var rows = statement.executeQuery(query)) {
      rows.next();
      return rows.getDouble(1);
    }
  }

  /** The processor time of all of the server's processes so far, as Linux reports it. */
  double cpuMicros() throws IOException {
    long server = Long.parseLong(Files.readAllLines(data.resolve("data/postmaster.pid")).get(0));
    String stat = Files.readString(Path.of("/proc/" + server + "/stat"));
    // Its own and its ended children's, in hundredths of a second.
    long ticks =
        Stream.of(stat.substring(stat.lastIndexOf(") ") + 2).split(" ", -1))
            .skip(11)
            .limit(4)
            .mapToLong(Long::parseLong)
            .sum();
    return ticks * 1e4
        + ProcessHandle.of(server).stream()
            .flatMap(ProcessHandle::children)
            .flatMap(child -> child.info().totalCpuDuration().stream())
            .mapToDouble(time -> time.toNanos() / 1e3)
            .sum();
  }

  @Override
  public void close() throws IOException {
    bench.start(List.of(SCRIPT, "stop", data.toString())).onExit().join();
    Bench.delete(data);
  }
}
