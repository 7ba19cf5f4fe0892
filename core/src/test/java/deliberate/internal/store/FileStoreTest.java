package deliberate.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileStoreTest {
  @TempDir Path dir;

  @Test
  void readingCreatesNothing() {
    Store store = new FileStore(dir.resolve("store"), true);
    assertThat(store.get("a/b")).isNull();
    assertThat(store.list("a", 1)).isEmpty();
    store.sweep(Instant.MAX);
    assertThat(dir).isEmptyDirectory();
  }

  @Test
  void aChangeThatStoppedHalfWayIsFinishedByTheNextReader() throws IOException {
    Path obstacle = Files.createFile(dir.resolve("second"));
    Store store = new FileStore(dir, true);
    assertThatThrownBy(
            () ->
                store.transact(
                    transaction -> {
                      transaction.put("first/a", "1", null);
                      transaction.put("second/b", "2", null);
                      return true;
                    }))
        .isInstanceOf(StoreException.class);
    Files.delete(obstacle);

    assertThat(new FileStore(dir, true).get("second/b")).isEqualTo("2");
    assertThat(store.get("first/a")).isEqualTo("1");
  }

  @Test
  void anEmptiedDocumentIsAnErrorThatNamesItsFile() throws IOException {
    Path file = Files.createFile(Files.createDirectory(dir.resolve("a")).resolve("b.doc"));
    assertThatThrownBy(() -> new FileStore(dir, true).get("a/b"))
        .hasMessageContaining(file.toString());
  }
}
