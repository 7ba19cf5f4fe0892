package deliberate.internal.postgres;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Each test of a subclass runs on each store. */
@ParameterizedClass
@EnumSource(StoreKind.class)
abstract class Contract {
  @Parameter StoreKind kind;
  @TempDir Path dir;
  Fleet fleet;

  @BeforeEach
  void openFleet() {
    fleet = new Fleet(kind, dir);
  }

  @AfterEach
  void closeFleet() {
    fleet.close();
  }
}
