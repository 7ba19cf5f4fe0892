package deliberate.internal.contract;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Each test of a subclass runs on the file store here, and again in each other store's module. */
public abstract class FleetContract {
  @TempDir protected Path dir;
  protected TestFleet fleet;

  @BeforeEach
  protected void openFleet() {
    fleet = new TestFleet(dir);
  }

  @AfterEach
  protected void closeFleet() {
    fleet.close();
  }
}
