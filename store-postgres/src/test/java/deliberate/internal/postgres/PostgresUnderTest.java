package deliberate.internal.postgres;

import deliberate.internal.contract.StoreUnderTest;
import deliberate.internal.postgres.server.PrivatePostgres;
import java.nio.file.Path;

/** Has core's contracts run on PostgreSQL. */
public final class PostgresUnderTest extends StoreUnderTest {
  @Override
  public String freshUrl() {
    return PrivatePostgres.shared().freshUrl();
  }

  @Override
  public AutoCloseable outage(Path dir) {
    PrivatePostgres.shared().crash();
    return PrivatePostgres.shared()::start;
  }
}
