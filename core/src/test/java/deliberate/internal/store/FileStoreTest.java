package deliberate.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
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
  void aFolderThatCannotBeReachedIsNotListedAsEmpty() throws IOException {
    Store store = new FileStore(Files.createFile(dir.resolve("store")), true);
    assertThatThrownBy(() -> store.list("a", 1))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("cannot be used");
  }

  @Test
  void aSweepNamesADamagedDocumentAndStillRemovesTheOthers() throws IOException {
    Store store = new FileStore(dir, false);
    store.transact(
        transaction -> {
          List.of("a/1", "a/2", "b/1")
              .forEach(key -> transaction.put(key, "x", Instant.ofEpochSecond(1)));
          return true;
        });
    Files.writeString(dir.resolve("a/1.doc"), "edited by hand\n");

    assertThatThrownBy(() -> store.sweep(Instant.MAX)).hasMessageContaining("1.doc is damaged");

    assertThat(dir.resolve("a/1.doc")).exists();
    assertThat(store.get("a/2")).isNull();
    assertThat(store.get("b/1")).isNull();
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
  void aChangeWhoseWriterDiedWhileCommittingItIsNotMadeAtAll() throws IOException {
    Store store = new FileStore(dir, true);
    Files.writeString(
        dir.resolve("redo"), "{\"v\":1,\"changes\":[{\"key\":\"a/b\",\"value\":\"1\"},");
    assertThat(store.get("a/b")).isNull();
    assertThat(dir.resolve("redo")).isEmptyFile();
  }

  @Test
  void aDocumentThatChangesOftenStaysSmallAndGoesOnAfterATornWrite() throws IOException {
    Store store = new FileStore(dir, true);
    StoredCounter count = new StoredCounter("a/b");
    Path file = dir.resolve("a/b.doc");
    for (int i = 1; i <= 2_000; i++) {
      store.transact(
          transaction -> {
            count.add(transaction, 1);
            return true;
          });
      if (i == 10) {
        Files.writeString(file, "0 15 3\n9", StandardOpenOption.APPEND);
      }
    }
    assertThat(store.<Long>transact(count::get)).isEqualTo(2_000);
    assertThat(Files.size(file)).isLessThan(9_000);
  }

  @Test
  void aDurableChangeLeavesNothingOfWhatItReplaced() throws IOException {
    Store store = new FileStore(dir, false);
    for (String value : List.of("secret", "erased")) {
      store.transact(
          transaction -> {
            transaction.makeDurable();
            transaction.put("a/b", value, null);
            transaction.put("a/c", transaction.get("a/c") == null ? value : "erased", null);
            return true;
          });
    }
    for (String file : List.of("a/b.doc", "a/c.doc", "redo")) {
      assertThat(dir.resolve(file)).content().doesNotContain("secret");
    }
  }

  @Test
  void anEmptiedDocumentIsAnErrorThatNamesItsFile() throws IOException {
    Path file = Files.createFile(Files.createDirectory(dir.resolve("a")).resolve("b.doc"));
    assertThatThrownBy(() -> new FileStore(dir, true).get("a/b"))
        .hasMessageContaining(file.toString());
  }
}
