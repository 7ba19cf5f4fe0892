package deliberate.internal.postgres;

import deliberate.internal.store.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.ds.PGSimpleDataSource;

/** Connects through the driver itself, so that the host's {@code DriverManager} is not asked. */
final class DriverConnector extends PGSimpleDataSource {
  private final String url;

  DriverConnector(String url) {
    this.url = url;
    if (!url.startsWith("jdbc:postgresql:")
        || url.matches("jdbc:postgresql://[^/?]*@.*")
        || Driver.parseURL(url, null) == null) {
      throw new StoreException.Misconfigured(
          "store.url must look like jdbc:postgresql://HOST:5432/DATABASE?user=NAME&password=SECRET");
    }
    unregisterPrivateDriver();
  }

  @Override
  public Connection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    // The URL's own parameters win over these. Of several hosts, the driver would take any.
    Properties defaults = new Properties();
    defaults.setProperty("ApplicationName", "deliberate");
    defaults.setProperty("connectTimeout", "5");
    defaults.setProperty("socketTimeout", "40");
    defaults.setProperty("targetServerType", url.matches("[^?]*,.*") ? "primary" : "any");
    defaults.setProperty("tcpKeepAlive", "true");
    defaults.setProperty("logServerErrorDetail", "false");
    return Objects.requireNonNull(new Driver().connect(url, defaults));
  }

  String location() {
    return url.replaceFirst("\\?.*", "");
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
