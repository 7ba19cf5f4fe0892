package deliberate.internal.postgres.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A throwaway server on loopback. */
public final class PrivatePostgres implements AutoCloseable {
  private static PrivatePostgres shared;

  private final Path folder;
  private final int port;
  private int schemas;
  private Process pooler;
  private int poolerPort;

  private PrivatePostgres() throws IOException {
    folder = Files.createTempDirectory("deliberate-postgres");
    port = Ports.free();
  }

  /** A server for one test, which must close it. */
  public static PrivatePostgres ofItsOwn() throws IOException {
    PrivatePostgres server = new PrivatePostgres();
    server.start();
    return server;
  }

  /** The one server for all of this JVM's other tests. */
  public static synchronized PrivatePostgres shared() {
    if (shared == null) {
      try {
        PrivatePostgres server = new PrivatePostgres();
        Runtime.getRuntime().addShutdownHook(new Thread(server::close));
        server.start();
        shared = server;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  /** The URL of the public schema. Unlike {@link #freshUrl}, it needs no JDBC driver. */
  public String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=test";
  }

  /** The URL of an empty schema. */
  public synchronized String freshUrl() {
    String server = url();
    schemas++;
    try {
      sql(server, "CREATE SCHEMA s" + schemas);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return server + "&currentSchema=s" + schemas;
  }

  /** Returns the first column of the first row, if there is one. */
  public static String sql(String url, String command) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      ResultSet rows = statement.execute(command) ? statement.getResultSet() : null;
      return rows != null && rows.next() ? rows.getString(1) : null;
    }
  }

  public void start() {
    script("start");
  }

  public void crash() {
    script("stop");
  }

  /** Leaves the server hanging until the result is closed. */
  public AutoCloseable pause() {
    script("pause");
    return () -> script("resume");
  }

  /** The same URL through PgBouncer, in transaction mode. */
  public synchronized String pooled(String url) throws Exception {
    if (pooler == null) {
      poolerPort = Ports.free();
      pooler = launch("pooler", poolerPort);
      while (!isPoolerUp()) {
        Thread.sleep(20);
      }
    }
    return url.replace(":" + port + "/", ":" + poolerPort + "/");
  }

  private boolean isPoolerUp() throws IOException {
    if (!pooler.isAlive()) {
      throw new IOException(
          new String(pooler.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
    }
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), poolerPort)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  private Process launch(String action, int port) throws IOException {
    String script = System.getProperty("deliberate.root") + "/scripts/private-postgres";
    return new ProcessBuilder(List.of(script, action, folder.toString(), Integer.toString(port)))
        .redirectErrorStream(true)
        .start();
  }

  private void script(String action) {
    try {
      Process process = launch(action, port);
      String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (process.waitFor() != 0) {
        throw new IllegalStateException("could not " + action + " PostgreSQL:\n" + output);
      }
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    if (pooler != null) {
      pooler.destroyForcibly();
    }
    crash();
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
