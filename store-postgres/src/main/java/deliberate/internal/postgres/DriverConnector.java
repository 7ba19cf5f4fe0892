package deliberate.internal.postgres;

import deliberate.internal.store.StoreException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * Connects through the driver itself, so that the host's {@code DriverManager} is not asked.
 *
 * <p>A direct connection gets our settings once. A pooler such as PgBouncer gives each transaction
 * another session, which others use too, so there nothing is left in a session: no setting and no
 * prepared statement.
 */
final class DriverConnector extends PGSimpleDataSource {
  /**
   * A short wait for a lock, tried again, tells a busy server from one that hangs. The idle timeout
   * frees the locks of a replica that hangs. A server that commits before it has written could
   * forget, in a crash, that an approval was used.
   */
  private static final String SETTINGS =
      """
      SELECT set_config('lock_timeout', '2s', %1$s),
        set_config('idle_in_transaction_session_timeout', '20s', %1$s),
        set_config('default_transaction_isolation', 'read committed', %1$s),
        set_config('search_path', %2$s, %1$s),
        CASE current_setting('synchronous_commit')
          WHEN 'off' THEN set_config('synchronous_commit', 'on', %1$s) END;
      """;

  private final String url;
  private final @Nullable String schema;
  private final AtomicLong opened = new AtomicLong();
  private volatile String preamble = "";

  DriverConnector(String url) {
    Properties parsed =
        !url.startsWith("jdbc:postgresql:") || url.matches("jdbc:postgresql://[^/?]*@.*")
            ? null
            : Driver.parseURL(url, null);
    if (parsed == null) {
      throw new StoreException.Misconfigured(
          "store.url must look like jdbc:postgresql://HOST:5432/DATABASE?user=NAME&password=SECRET");
    }
    // The driver would send the schema as it connects, which a pooler refuses or drops.
    schema = parsed.getProperty("currentSchema");
    this.url = url.replaceAll("(?<=[?&])currentSchema=[^&]*&?", "");
    unregisterPrivateDriver();
  }

  @Override
  public Connection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    // The URL's own parameters win over these. Of several hosts, the driver would take any.
    Properties defaults = new Properties();
    defaults.setProperty("ApplicationName", "deliberate");
    defaults.setProperty("connectTimeout", "5");
    defaults.setProperty("socketTimeout", "5");
    defaults.setProperty("targetServerType", url.matches("[^?]*,.*") ? "primary" : "any");
    defaults.setProperty("tcpKeepAlive", "true");
    defaults.setProperty("logServerErrorDetail", "false");
    Connection connection = Objects.requireNonNull(new Driver().connect(url, defaults));
    try {
      prepare(connection);
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
    opened.incrementAndGet();
    return connection;
  }

  /** The two statements that must start each transaction behind a pooler, and otherwise nothing. */
  String preamble() {
    return preamble;
  }

  /** How many connections have been made. While it stays the same, the server has not restarted. */
  long opened() {
    return opened.get();
  }

  String location() {
    return url.replaceFirst("\\?.*", "");
  }

  private void prepare(Connection connection) throws SQLException {
    PGConnection driver = connection.unwrap(PGConnection.class);
    String path =
        schema == null
            ? "current_setting('search_path')"
            : "'" + driver.escapeLiteral(schema) + "'";
    try (Statement statement = connection.createStatement();
        ResultSet process = statement.executeQuery("SELECT pg_backend_pid()")) {
      // A pooler greets its clients with a process id of its own making.
      if (process.next() && process.getInt(1) == driver.getBackendPID()) {
        statement.execute(SETTINGS.formatted(false, path));
      } else {
        driver.setPrepareThreshold(0);
        preamble =
            "SET TRANSACTION ISOLATION LEVEL READ COMMITTED;" + SETTINGS.formatted(true, path);
      }
    }
    connection.setAutoCommit(false);
  }

  /** The driver registers itself as it loads. One on the host's own class path is left alone. */
  private static synchronized void unregisterPrivateDriver() {
    ClassLoader loader = Driver.class.getClassLoader();
    if (loader != null
        && loader.getClass().getName().startsWith("deliberate.")
        && Driver.isRegistered()) {
      try {
        Driver.deregister();
      } catch (SQLException e) {
        throw new StoreException("the PostgreSQL driver cannot be unregistered: " + e, e);
      }
    }
  }
}
