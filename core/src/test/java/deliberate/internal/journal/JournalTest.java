package deliberate.internal.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Outcome;
import deliberate.internal.config.Config;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.format.RecordContext;
import deliberate.internal.journal.format.Seal;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.journal.recovery.Recovery;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.notice.Notices;
import deliberate.internal.redaction.Redactor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JournalTest {
  private static final Outcome DONE = Outcome.success("done");

  @TempDir Path folder;

  static Stream<Integer> seeds() {
    return Stream.iterate(1, seed -> seed + 1).limit(40);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void whereverAWriterDiesEachIntentIsOneForkInASealedChain(int seed) throws Exception {
    Random random = new Random(seed);
    Journal writer = journal("live", "never");
    List<RunLog> runs = List.of(writer.newRun(), writer.newRun());
    Map<String, Intent> open = new HashMap<>();
    Map<Object, Object> expected = new HashMap<>();
    for (int step = random.nextInt(40); step >= 0; step--) {
      RunLog run = runs.get(random.nextInt(2));
      int move = random.nextInt(10);
      if (move < 5) {
        Fork fork = fork(writer, "line\nbreak \u2028 é " + step);
        open.put(fork.id(), move == 0 ? run.intendDecision(fork) : run.intendCall(fork));
        expected.put(fork.id(), "unknown");
      } else if (move == 5) {
        run.end(DONE);
      } else if (!open.isEmpty()) {
        String id = open.keySet().stream().sorted().toList().get(random.nextInt(open.size()));
        Intent intent = open.remove(id);
        if (move == 6 && intent.withdraw()) {
          expected.remove(id);
        } else if (move > 6 && intent.complete(DONE)) {
          expected.put(id, "success");
        }
      }
    }
    copyAsIfKilled("live", "dead");
    for (Path file : files("dead/runs")) {
      if (random.nextBoolean() && !Files.readString(file).contains(Seal.TYPE)) {
        Files.writeString(file, "{\"schema_version\":\"0.1\",\"dec", StandardOpenOption.APPEND);
      }
    }
    copyAsIfKilled("dead/intents", "again");

    Recovery.run(journal("dead", "never"));
    copyAsIfKilled("again", "dead/intents");
    assertThat(Recovery.run(journal("dead", "never")).runs()).as("a second recovery").isEmpty();

    Map<Object, Object> found = new HashMap<>();
    for (Map<String, Object> fork : forks("dead")) {
      assertThat(found.put(fork.get("decision_id"), fork.get("outcome_status"))).isNull();
    }
    assertThat(found).isEqualTo(expected);
    writer.close();
  }

  @Test
  void aTornTailIsMovedAsideAndALiveWriterIsLeftAlone() throws Exception {
    Journal writer = journal("live", "never");
    writer.newRun().intendCall(fork(writer, "a")).complete(DONE);
    copyAsIfKilled("live", "dead");
    Files.writeString(files("dead/runs").get(0), "{\"torn", StandardOpenOption.APPEND);

    assertThat(Recovery.run(journal("live", "never")).liveWriters()).isEqualTo(1);
    assertThat(Recovery.run(journal("dead", "never")).runs().get(0).tornTail())
        .hasContent("{\"torn");
    writer.close();
  }

  @Test
  void aSealWaitsForACallInFlightAndALaterCallOpensALinkedRun() throws Exception {
    Journal journal = journal("live", "important");
    RunLog run = journal.newRun();
    Intent slow = run.intendCall(fork(journal, "slow"));
    run.end(DONE);
    assertThat(files("live/runs").get(0)).isEmptyFile();

    slow.complete(DONE);
    run.record(fork(journal, "late"), DONE);

    assertThat(forks("live"))
        .extracting(fork -> fork.get("previous_run_id"))
        .containsExactlyInAnyOrder(null, run.id());
    assertThat(
            PosixFilePermissions.toString(Files.getPosixFilePermissions(files("live/runs").get(0))))
        .isEqualTo("rw-------");
    journal.close();
  }

  @Test
  void interruptedThreadsShareOneChainThroughCompactionAndSync() throws Exception {
    Journal journal = journal("live", "always");
    RunLog run = journal.newRun();
    Callable<Boolean> worker =
        () -> {
          Thread.currentThread().interrupt();
          for (int i = 0; i < 25; i++) {
            run.intendCall(fork(journal, "x ".repeat(15_000))).complete(DONE);
          }
          return Thread.interrupted();
        };
    ExecutorService pool = Executors.newFixedThreadPool(8);
    for (Future<Boolean> stillInterrupted : pool.invokeAll(Collections.nCopies(8, worker))) {
      assertThat(stillInterrupted.get()).isTrue();
    }
    pool.shutdown();
    assertThat(Files.size(files("live/intents").get(0))).isLessThan(5 << 20);
    journal.close();

    assertThat(forks("live")).hasSize(200);
  }

  @Test
  void recordingGoesOnInANewFileWhenTheFolderIsDeleted() throws Exception {
    Journal journal = journal("live", "never");
    RunLog run = journal.newRun();
    run.intendCall(fork(journal, "lost")).complete(DONE);
    try (Stream<Path> tree = Files.walk(folder.resolve("live"))) {
      for (Path path : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
    Thread.sleep(1); // a file is looked for at most every 200 microseconds

    run.intendCall(fork(journal, "kept")).complete(DONE);
    journal.close();

    assertThat(forks("live")).singleElement().asString().contains("kept");
  }

  @Test
  void abandonedRunsAreSealedRatherThanKeptOpen() throws Exception {
    Journal journal = journal("live", "never");
    for (int i = 0; i < Journal.MAX_OPEN_FILES + 5; i++) {
      journal.newRun().record(fork(journal, "a"), DONE);
    }
    int sealed = 0;
    for (Path file : files("live/runs")) {
      sealed += Files.readString(file).contains(Seal.TYPE) ? 1 : 0;
    }
    assertThat(sealed).isEqualTo(5);
    journal.close();
  }

  @Test
  void aTaskThatEarlierLinesHadIsRedactedOnceACallShowsItToHoldASecret() throws Exception {
    Journal journal = journal("live", "never");
    RunLog run = journal.newRun();
    RecordContext setting = new RecordContext("sign in with hunter22", null, null);
    for (String key : List.of("note", "password", "note")) {
      run.record(journal.fork(setting, "test").call("tool", Map.of(key, "hunter22"), null), DONE);
    }
    journal.close();

    assertThat(forks("live"))
        .extracting(fork -> fork.get("task"))
        .containsExactly(setting.task(), "sign in with [REDACTED]", setting.task());
  }

  @Test
  void theIntentLogForgetsFinishedCallsAndKeepsTheOthers() throws Exception {
    Journal journal = journal("live", "never");
    RunLog run = journal.newRun();
    run.intendCall(fork(journal, "finished")).complete(DONE);
    Intent slow = run.intendCall(fork(journal, "running"));
    journal.forgetFinishedIntents();
    assertThat(Files.readString(files("live/intents").get(0)))
        .contains("running")
        .doesNotContain("finished");
    assertThat(files("live/intents")).hasSize(1);

    slow.complete(DONE);
    run.end(DONE);
    journal.forgetFinishedIntents();
    assertThat(files("live/intents")).isEmpty();
  }

  @Test
  void aLongResultIsSummarisedWithItsHash() throws Exception {
    Journal journal = journal("live", "never");
    String result = "word ".repeat(10_000);
    journal.newRun().record(fork(journal, "a"), Outcome.success(result));
    journal.close();

    assertThat((String) forks("live").get(0).get("outcome_summary"))
        .hasSizeLessThan(2_200)
        .endsWith("[50000 characters, sha256 " + Sha256.hex(result.getBytes(UTF_8)) + "]");
  }

  private Journal journal(String dir, String sync) {
    Config config = ConfigLoader.parse("{dir: " + dir + ", journal: {sync: " + sync + "}}", folder);
    Notices failing =
        new Notices(
            line -> {
              throw new AssertionError(line);
            });
    return new Journal(config, Clock.systemUTC(), new Redactor(config.redact()), failing, null);
  }

  private static Fork fork(Journal journal, String text) {
    return journal
        .fork(new RecordContext("task", null, null), "test")
        .call("tool", Map.of("text", text), null);
  }

  /** A copy has what a kill would leave: the same bytes, and no lock. */
  private void copyAsIfKilled(String from, String to) throws IOException {
    if (Files.exists(folder.resolve(from))) {
      try (Stream<Path> tree = Files.walk(folder.resolve(from))) {
        for (Path file : tree.filter(Files::isRegularFile).toList()) {
          Path copy = folder.resolve(to).resolve(folder.resolve(from).relativize(file));
          Files.createDirectories(copy.getParent());
          Files.write(copy, Files.readAllBytes(file));
        }
      }
    }
  }

  private List<Path> files(String dir) throws IOException {
    if (!Files.exists(folder.resolve(dir))) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder.resolve(dir))) {
      return files.sorted().toList();
    }
  }

  /** Every fork, after checking that each file is a whole chain with a true seal. */
  private List<Map<String, Object>> forks(String dir) throws IOException, JsonException {
    List<Map<String, Object>> forks = new ArrayList<>();
    for (Path file : files(dir + "/runs")) {
      List<String> lines = Files.readAllLines(file);
      assertThat(lines).isNotEmpty();
      for (int i = 0; i < lines.size(); i++) {
        Map<String, Object> line = Json.parseObject(lines.get(i));
        assertThat(line.get("seq")).isEqualTo(i + 1L);
        assertThat(line.get("prev_hash"))
            .isEqualTo(i == 0 ? null : Sha256.hex(lines.get(i - 1).getBytes(UTF_8)));
        if (i < lines.size() - 1) {
          forks.add(line);
        } else {
          assertThat(Json.asObject(line.get("seal"))).containsEntry("forks", (long) i);
        }
      }
    }
    return forks;
  }
}
