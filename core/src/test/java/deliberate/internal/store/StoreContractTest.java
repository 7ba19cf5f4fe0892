package deliberate.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.internal.contract.AtOnce;
import deliberate.internal.contract.TestFleet;
import deliberate.internal.link.Documents;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreContractTest {

  @TempDir Path dir;
  private Store store;

  @BeforeEach
  void open() {
    store = new TestFleet(dir).openStore();
  }

  @AfterEach
  void close() {
    store.close();
  }

  private void put(String key, String value, Instant keepUntil) {
    store.transact(
        transaction -> {
          transaction.makeDurable();
          transaction.put(key, value, keepUntil);
          return true;
        });
  }

  @Test
  void workThatThrowsChangesNothing() {
    put("a/one", "before", null);
    assertThatThrownBy(
            () ->
                store.transact(
                    transaction -> {
                      transaction.put("a/one", "after", null);
                      transaction.put("b/two", "after", null);
                      throw new IllegalStateException("stop");
                    }))
        .hasMessage("stop");
    assertThat(store.get("a/one")).isEqualTo("before");
    assertThat(store.get("b/two")).isNull();
  }

  @Test
  void aListingIsOneFolderInNameOrderAndASweepTakesOnlyWhatHasLapsed() {
    put("a/2", "two\n😀", Instant.ofEpochSecond(100));
    put("a/1", "one", null);
    put("a/3", "three", Instant.ofEpochSecond(300));
    put("a/b/4", "nested", Instant.ofEpochSecond(100));
    assertThat(store.list("a", 2))
        .containsExactly(Map.entry("1", "one"), Map.entry("2", "two\n😀"));

    store.sweep(Instant.ofEpochSecond(200));

    assertThat(store.list("a", 9)).containsOnlyKeys("1", "3");
    assertThat(store.list("a/b", 9)).isEmpty();
  }

  @Test
  void aWalkVisitsEachDocumentOfALargeFolderOnce() {
    List<String> names = IntStream.range(0, 1_001).mapToObj(Integer::toString).toList();
    store.transact(
        transaction -> {
          names.forEach(name -> transaction.put("a/" + name, name, null));
          return true;
        });
    List<String> seen = new ArrayList<>();
    store.forEach("a", (name, value) -> seen.add(value));
    assertThat(seen).containsExactlyInAnyOrderElementsOf(names);
  }

  @Test
  void aWalkForASubjectFindsItsDocumentsWheneverTheyWereWritten() {
    Random random = new Random(1);
    Map<String, List<String>> subjects = new HashMap<>();
    for (int round = 0; round < 12; round++) {
      // The first round is longer than a page, and comes before there is an index.
      Map<String, List<String>> changed = new HashMap<>();
      for (int n = round == 0 ? 3_000 : random.nextInt(40); n > 0; n--) {
        List<String> about = random.ints(random.nextInt(3), 0, 3).mapToObj(i -> "s" + i).toList();
        changed.put("n" + random.nextInt(5_000), random.nextInt(9) == 0 ? null : about);
      }
      store.update(
          transaction ->
              changed.forEach(
                  (name, about) -> {
                    if (about == null) {
                      transaction.delete("history/" + name);
                    } else {
                      transaction.put(
                          "history/" + name,
                          StoredFields.document("about", about, "text", "é s0"),
                          null);
                    }
                  }));
      subjects.putAll(changed);
      if (round % 5 == 4) {
        store.dropOldRevisions();
      }

      String subject = "s" + random.nextInt(3);
      List<String> seen = new ArrayList<>();
      store.forEachAbout("history", Set.of(subject), (name, value) -> seen.add(name));

      List<String> expected =
          subjects.keySet().stream()
              .filter(name -> subjects.get(name) != null && subjects.get(name).contains(subject))
              .toList();
      assertThat(seen)
          .doesNotHaveDuplicates()
          .containsAll(expected)
          .hasSizeLessThan(expected.size() + 100);
    }
  }

  @Test
  void aConditionalChangeIsMadeWholeOnlyIfItsDocumentIsAsExpected() {
    assertThat(changeIf("absent", "0")).isFalse();
    assertThat(store.list("history", 9)).isEmpty();
    assertThat(changeIf(null, "1")).isTrue();
    assertThat(changeIf(null, "2")).isFalse();
    assertThat(changeIf("0", "3")).isFalse();
    assertThat(changeIf("1", "4")).isTrue();

    assertThat(store.list("history", 9)).isEqualTo(Map.of("a", "4", "a-1", "1", "a-4", "4"));
    store.sweep(Instant.ofEpochSecond(200));
    assertThat(store.list("history", 9)).isEmpty();
  }

  /** The file store locks the first of these totals before a history, and the others after it. */
  @ParameterizedTest
  @ValueSource(strings = {"counts/one", "limits/a", "limits/a limits/b limits/c"})
  void aCountAndItsConditionalChangeAreBothMadeOrNeither(String totals) {
    List<StoredCounter> counts = Stream.of(totals.split(" ")).map(StoredCounter::new).toList();
    assertThat(countUpToTwo(counts, null, "1")).isEqualTo(ChangeResult.MADE);
    assertThat(countUpToTwo(counts, null, "stale")).isEqualTo(ChangeResult.OVERTAKEN);
    assertThat(changeIf("1", "2")).isTrue();
    assertThat(countUpToTwo(counts, "1", "stale")).isEqualTo(ChangeResult.OVERTAKEN);
    assertThat(countUpToTwo(counts, "2", "3")).isEqualTo(ChangeResult.MADE);
    assertThat(countUpToTwo(counts, "3", "too many")).isEqualTo(ChangeResult.UNCOUNTED);

    assertThat(store.get("history/a")).isEqualTo("3");
    assertThat(counts).allMatch(count -> store.<Long>transact(count::get) == 2);
  }

  @Test
  void racingCountsAndTransactionsNeitherDeadlockNorLoseAnUpdate() {
    List<StoredCounter> totals =
        Stream.of("limits/a", "limits/b", "counts/one").map(StoredCounter::new).toList();
    List<Boolean> made =
        AtOnce.run(
            90,
            i -> {
              String key = "history/h" + i;
              List<StoredCounter> own = totals.subList(0, 1 + i % 3);
              Predicate<Transaction> count =
                  transaction -> {
                    own.forEach(total -> total.add(transaction, 1));
                    return true;
                  };
              var changes = Map.of(key, new Transaction.Change("1", null));
              return i % 2 == 0
                  ? store.countAndChangeIf(key, null, changes, count) == ChangeResult.MADE
                  : store.transact(all -> all.changeIf(key, null, changes, count))
                      == ChangeResult.MADE;
            });

    assertThat(made).containsOnly(true);
    assertThat(store.list("history", 99)).hasSize(90);
    assertThat(totals.stream().map(total -> store.<Long>transact(total::get)))
        .containsExactly(90L, 60L, 30L);
  }

  private ChangeResult countUpToTwo(List<StoredCounter> counts, String expected, String value) {
    return store.countAndChangeIf(
        "history/a",
        expected,
        Map.of("history/a", new Transaction.Change(value, null)),
        transaction -> {
          boolean hasRoom = counts.stream().allMatch(count -> count.get(transaction) < 2);
          if (hasRoom) {
            counts.forEach(count -> count.add(transaction, 1));
          }
          return hasRoom;
        });
  }

  private boolean changeIf(String expected, String value) {
    var change = new Transaction.Change(value, Instant.ofEpochSecond(100));
    return store.changeIf(
        "history/a", expected, Map.of("history/a", change, "history/a-" + value, change));
  }

  @Test
  void interruptedThreadsLoseNoUpdateAndKeepTheirInterrupt() throws InterruptedException {
    StoredCounter count = new StoredCounter("counts/one");
    StoredCounter kept = new StoredCounter("counts/two");
    Thread[] threads = new Thread[4];
    for (int i = 0; i < threads.length; i++) {
      threads[i] =
          new Thread(
              () ->
                  IntStream.range(0, 25)
                      .forEach(
                          n -> {
                            Thread.currentThread().interrupt();
                            store.transact(
                                transaction -> {
                                  count.add(transaction, 1);
                                  return true;
                                });
                            int flag = Thread.interrupted() ? 1 : 0;
                            store.transact(
                                transaction -> {
                                  kept.add(transaction, flag);
                                  return true;
                                });
                          }));
      threads[i].start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
    assertThat(store.<Long>transact(count::get)).isEqualTo(100);
    assertThat(store.<Long>transact(kept::get)).isEqualTo(100);
  }

  @Test
  void documentsAreTakenOnceReplacedOnlyAsExpectedAndListedByPrefix() {
    StoreKey key = new StoreKey(store, "key");
    Documents documents = new EncryptedDocuments(store, key, "receipts");
    assertThat(documents.putIfAbsent("../A/1", "first")).isTrue();
    assertThat(documents.putIfAbsent("../A/1", "second")).isFalse();
    assertThat(documents.putIfAbsent("../a/1", "other")).isTrue();
    assertThat(documents.replace("../A/1", "second", "third")).isFalse();
    assertThat(documents.replace("../A/1", "first", "third")).isTrue();
    assertThat(documents.list("../A")).isEqualTo(Map.of("../A/1", "third"));
    assertThat(new EncryptedDocuments(store, key, "results").list("")).isEmpty();
    documents.remove("../A/1");
    assertThat(documents.get("../A/1")).isEmpty();
  }

  @Test
  void aSecondKeyIsRefused() {
    new StoreKey(store, "right").claim();
    new StoreKey(store, "right").checkIfUsed();
    assertThatThrownBy(() -> new StoreKey(store, "wrong").checkIfUsed())
        .isInstanceOf(StoreException.Misconfigured.class)
        .hasMessageContaining("store.key");
  }
}
