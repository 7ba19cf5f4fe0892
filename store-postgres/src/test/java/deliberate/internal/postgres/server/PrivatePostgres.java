package deliberate.internal.postgres.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** One throwaway server on loopback for all of this JVM's tests. */
public final class PrivatePostgres {
  private static PrivatePostgres shared;

  private final Path folder;
  private final int port;
  private int schemas;

  private PrivatePostgres() throws IOException {
    folder = Files.createTempDirectory("deliberate-postgres");
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::discard));
    start();
  }

  public static synchronized PrivatePostgres shared() {
    if (shared == null) {
      try {
        shared = new PrivatePostgres();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  /** The URL of an empty schema. */
  public synchronized String freshUrl() {
    String server = "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=test";
    schemas++;
    try (Connection connection = DriverManager.getConnection(server);
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE SCHEMA s" + schemas);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return server + "&currentSchema=s" + schemas;
  }

  public void start() {
    script("start");
  }

  public void crash() {
    script("stop");
  }

  private void script(String action) {
    String script = System.getProperty("deliberate.root") + "/scripts/private-postgres";
    try {
      Process process =
          new ProcessBuilder(List.of(script, action, folder.toString(), Integer.toString(port)))
              .redirectErrorStream(true)
              .start();
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (process.waitFor() != 0) {
        throw new IllegalStateException("could not " + action + " PostgreSQL:\n" + output);
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private void discard() {
    crash();
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
