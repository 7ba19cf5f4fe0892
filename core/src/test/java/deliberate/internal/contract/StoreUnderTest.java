package deliberate.internal.contract;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ServiceLoader;

/** The file store. Another store's module runs the contracts by registering a subclass. */
public class StoreUnderTest {
  public static StoreUnderTest current() {
    return ServiceLoader.load(StoreUnderTest.class).findFirst().orElseGet(StoreUnderTest::new);
  }

  /** The {@code store.url} of an empty store; null for the file store. */
  public String freshUrl() {
    return null;
  }

  /** Makes the store of the processes in this folder unusable, until the result is closed. */
  public AutoCloseable outage(Path dir) throws IOException {
    Path store = dir.resolve("data/store");
    Path aside = Files.move(store, dir.resolve("aside"));
    Files.createFile(store);
    return () -> {
      Files.delete(store);
      Files.move(aside, store);
    };
  }
}
