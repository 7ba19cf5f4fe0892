package deliberate.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.internal.store.Transaction.Change;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SegmentedStoreTest {
  private static final String PART = StoreLayout.partOf("history/a");

  @TempDir Path dir;

  private Store store() {
    return new FileStore(dir, false);
  }

  private Path segment() {
    return new StoreLayout(dir).segment(PART);
  }

  private void put(String key, String value) {
    store().update(transaction -> transaction.put(key, value, null));
  }

  private Map<String, String> contents() {
    Map<String, String> all = new TreeMap<>();
    store().forEach("history", all::put);
    return all;
  }

  @Test
  void randomChangesLeaveWhatAMapWouldThroughRewritesAndFewFiles() throws IOException {
    Random random = new Random(1);
    // Each keeps its files open, as two processes would, while the other changes and replaces them.
    List<Store> stores = List.of(store(), store());
    Map<String, String> expected = new TreeMap<>();
    for (int round = 0; round < 4_000; round++) {
      Store store = stores.get(random.nextInt(2));
      Map<String, String> changes = new HashMap<>();
      for (int i = random.nextInt(3); i >= 0; i--) {
        String name =
            random.nextInt(20) == 0 ? "k" + random.nextInt(99) : "a-" + random.nextInt(300);
        changes.put(
            name, random.nextInt(9) == 0 ? null : "é😀" + round + "x".repeat(random.nextInt(900)));
      }
      store.update(
          transaction ->
              changes.forEach(
                  (name, value) ->
                      transaction.changes().put("history/" + name, new Change(value, null))));
      changes.forEach((name, value) -> expected.compute(name, (key, old) -> value));
      Store reader = stores.get(random.nextInt(2));
      changes.forEach((name, value) -> assertThat(reader.get("history/" + name)).isEqualTo(value));
    }

    assertThat(contents()).isEqualTo(expected);
    assertThat(Files.size(segment())).isLessThan(1_500_000);
    assertThat(dir.resolve("segments").toFile().list()).hasSizeLessThanOrEqualTo(64);
  }

  @Test
  void anIndexOfSubjectsThatIsCutShortOrAheadOfItsSegmentIsMadeAgain() throws IOException {
    put("history/a", StoredFields.document("about", List.of("ann")));
    byte[] backup = Files.readAllBytes(segment());
    put("history/a-1", StoredFields.document("about", List.of("bob")));
    assertThat(about("bob")).containsExactly("a-1");

    Files.write(segment(), backup);
    put("history/a-1", StoredFields.document("about", List.of("ann")));
    assertThat(about("ann")).containsExactly("a", "a-1");

    Path index = Path.of(segment() + ".index");
    byte[] whole = Files.readAllBytes(index);
    for (int length = 0; length < whole.length; length++) {
      Files.write(index, Arrays.copyOf(whole, length));
      assertThat(about("ann")).containsExactly("a", "a-1");
    }
  }

  private List<String> about(String subject) {
    List<String> names = new ArrayList<>();
    store().forEachAbout("history", Set.of(subject), (name, value) -> names.add(name));
    return names;
  }

  @Test
  void whatOneProcessWroteLastIsNotReadAgainOnceAnotherChangedOrRemovedIt() throws IOException {
    Store store = store();
    store.update(transaction -> transaction.put("history/a", "mine", null));
    put("history/a", "theirs");
    assertThat(store.get("history/a")).isEqualTo("theirs");

    store.update(transaction -> transaction.put("history/a", "mine", null));
    Files.delete(segment());
    assertThat(store.get("history/a")).isNull();
  }

  @Test
  void aLockFileThatSomeoneDeletedIsMadeAgainSoThatAllProcessesLockTheSameOne() throws IOException {
    Store store = store();
    store.update(transaction -> transaction.put("history/a", "one", null));
    Path lock = new StoreLayout(dir).lock(PART);
    Files.delete(lock);

    assertThat(store.get("history/a")).isEqualTo("one");
    assertThat(lock).exists();
  }

  @Test
  void aWriterThatDiesAtAnyByteLeavesAllOfItsChangeOrNone() throws IOException {
    put("history/a", "before");
    byte[] before = Files.readAllBytes(segment());
    store()
        .update(
            transaction ->
                List.of("a-0", "a")
                    .forEach(name -> transaction.put("history/" + name, "after", null)));
    byte[] after = Files.readAllBytes(segment());

    for (int length = before.length; length <= after.length; length++) {
      // The records are appended first, and the table is changed after them.
      byte[] left = Arrays.copyOf(after, length);
      System.arraycopy(before, 0, left, 0, before.length);
      Files.write(segment(), left);

      assertThat(contents())
          .isEqualTo(
              length < after.length ? Map.of("a", "before") : Map.of("a", "after", "a-0", "after"));
    }
  }

  @Test
  void aPowerCutThatKeepsTheTableAndLosesTheRecordsLosesOnlyWhatWasNotForced() throws IOException {
    store()
        .update(
            transaction -> {
              transaction.makeDurable();
              transaction.put("history/a", "forced", null);
            });
    new FileStore(dir, true)
        .update(
            transaction -> {
              transaction.makeDurable();
              transaction.put("history/a-1", "forced too", null);
            });
    int forced = (int) Files.size(segment());
    put("history/a", "not forced");
    byte[] bytes = Files.readAllBytes(segment());

    Arrays.fill(bytes, forced, bytes.length, (byte) 0);
    Files.write(segment(), bytes);
    assertThat(contents()).isEqualTo(Map.of("a", "forced", "a-1", "forced too"));

    Files.write(segment(), Arrays.copyOf(bytes, forced - 1));
    assertThatThrownBy(this::contents).hasMessageContaining(PART + ".data is damaged");
  }

  @Test
  void aDeletionOrExpiryLeavesNoRevisionOnDisk() throws IOException {
    put("history/a", "first secret");
    put("history/a", "second secret");
    store()
        .update(
            transaction -> transaction.put("history/a-1", "old secret", Instant.ofEpochSecond(5)));
    put("history/a-2", "kept");

    store().update(transaction -> transaction.delete("history/a"));
    store().sweep(Instant.ofEpochSecond(6));

    assertThat(Files.readString(segment(), StandardCharsets.ISO_8859_1)).doesNotContain("secret");
    assertThat(contents()).isEqualTo(Map.of("a-2", "kept"));
  }

  @Test
  void aChangeToSeveralPartsThatWasCommittedIsFinishedByWhoeverReadsOneOfThem() throws IOException {
    put("history/a", "before");
    Files.write(new StoreLayout(dir).lock(PART), new byte[1]);
    try (RedoLog redo = new RedoLog(dir.resolve("redo"))) {
      redo.commit(
          Map.of(
              "history/a",
              new Change("after", null),
              "limits/b",
              new Change("1", null),
              "c/d",
              new Change("2", null)),
          false);
    }

    assertThat(store().get("history/a")).isEqualTo("after");
    assertThat(dir.resolve("redo")).isEmptyFile();
    assertThat(store().get("limits/b") + store().get("c/d")).isEqualTo("12");
  }

  @Test
  void oneConversationDoesNotWaitForAnother() {
    put("history/b", "other");
    String seen =
        store()
            .transact(
                transaction -> {
                  transaction.get("history/a");
                  transaction.get("approvals/x");
                  return CompletableFuture.supplyAsync(
                          () -> {
                            put("history/b", "changed meanwhile");
                            return store().get("history/b");
                          })
                      .orTimeout(20, TimeUnit.SECONDS)
                      .join();
                });

    assertThat(seen).isEqualTo("changed meanwhile");
  }

  @Test
  void norDoesOneThatCountsSeveralTotals() {
    countIn("history/a");
    var counted =
        store()
            .transact(
                transaction -> {
                  transaction.get("approvals/x");
                  return CompletableFuture.supplyAsync(
                          () -> {
                            store().count(SegmentedStoreTest::addToTwoTotals);
                            return countIn("history/b");
                          })
                      .orTimeout(20, TimeUnit.SECONDS)
                      .join();
                });

    assertThat(counted).isEqualTo(ChangeResult.MADE);
    assertThat(store().get("limits/a") + store().get("limits/b")).isEqualTo("++++++");
  }

  @Test
  void aCountFirstFinishesWhatADeadWriterLeftOfItsTotal() throws IOException {
    countIn("history/a");
    Files.write(new StoreLayout(dir).lock(StoreLayout.partOf("limits/b")), new byte[1]);
    try (RedoLog redo = new RedoLog(dir.resolve("redo"))) {
      redo.commit(Map.of("limits/b", new Change("2", null), "c/d", new Change("2", null)), false);
    }

    assertThat(countIn("history/b")).isEqualTo(ChangeResult.MADE);
    assertThat(store().get("limits/a") + store().get("limits/b")).isEqualTo("++2+");
  }

  private ChangeResult countIn(String history) {
    return store()
        .countAndChangeIf(
            history,
            null,
            Map.of(history, new Change("1", null)),
            SegmentedStoreTest::addToTwoTotals);
  }

  private static boolean addToTwoTotals(Transaction transaction) {
    for (String key : List.of("limits/b", "limits/a")) {
      transaction.put(key, Objects.requireNonNullElse(transaction.get(key), "") + "+", null);
    }
    return true;
  }

  @Test
  void versionOnesFilesAreReadAtOnceAndMovedLaterWhereverThatWasCutShort() throws IOException {
    DocumentFiles old = new DocumentFiles(dir);
    for (String name : List.of("a", "b", "c", "d")) {
      old.write("history/" + name, new Change("old " + name, null), DocumentRevisions.NONE, false);
    }
    // A process died between setting the folder aside and marking its place.
    Files.move(dir.resolve("history"), dir.resolve("history.v1"));

    assertThat(store().get("history/a")).isEqualTo("old a");
    put("history/b", "new b");
    store().update(transaction -> transaction.delete("history/c"));
    assertThat(dir.resolve("history.v1/c.doc")).doesNotExist();
    // Another died between deleting a document and removing its file.
    old.write("history.v1/c", new Change("old c", null), DocumentRevisions.NONE, false);
    store().sweep(Instant.EPOCH);

    assertThat(dir.resolve("history.v1")).doesNotExist();
    assertThat(contents()).isEqualTo(Map.of("a", "old a", "b", "new b", "d", "old d"));
    // This is how the first release reads: it fails, and does not take the history to be empty.
    assertThatThrownBy(() -> old.read("history/a")).isInstanceOf(IOException.class);
  }
}
