package deliberate.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Alternative;
import deliberate.api.Decision;
import deliberate.api.Outcome;
import deliberate.api.Run;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.notice.Notices;
import deliberate.internal.record.RunReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadingTest {
  private static final String UNCHAINED =
      """
      {"decision_id":"d1","run_id":"run_1","timestamp":"2026-04-01T09:30:00+02:00","task":"deploy",\
      "reasoning":"why not","chosen":{"action":"restart(web)","tool":"stop"},"alternatives":[],\
      "commit":null,"outcome_status":"blocked"}
      """;

  @TempDir Path home;
  private SampleRuns runs;

  @BeforeEach
  void record() throws IOException {
    runs = SampleRuns.in(home);
  }

  @Test
  void theEnginesRunIsReadAndSummarised() throws IOException {
    List<DecisionRecord> records = new ArrayList<>();
    Evidence.read(runs.stopped(), records::add);
    assertThat(records).extracting(DecisionRecord::isFork).containsExactly(true, true, false);
    assertThat(records.get(0).arguments()).isEqualTo("{\"table\":\"orders\"}");
    assertThat(records.get(0).alternatives())
        .containsExactly(new Alternative("guess", "Too risky", null));
    assertThat(records.get(1).rule()).isEqualTo("no-drop");
    assertThat(records.get(1).outcome().status()).isEqualTo(Outcome.Status.BLOCKED);

    RunCheck check = Evidence.check(runs.stopped(), runs.publicKey());
    assertThat(check.errors()).isEmpty();
    assertThat(check.outcomes()).isEqualTo(Map.of("success", 1L, "blocked", 1L));
    assertThat(check.policyViolations()).isEqualTo(Map.of("no-drop", 1L));
    assertThat(check.captureHealth()).isEqualTo(Map.of("not_asked", 1L));
    assertThat(records)
        .extracting(DecisionRecord::weaknesses)
        .containsExactly(List.of(), List.of("not_asked"), List.of());
    assertThat(records)
        .extracting(DecisionRecord::type)
        .containsExactly("deliberated", "observed", "run_end");
    assertThat(records).extracting(DecisionRecord::runId).containsOnly(check.runId());
  }

  @Test
  void aForkTooLongForAReaderIsWrittenAsExcerpts() throws IOException {
    Path file;
    try (var engine =
            new Engine(ConfigLoader.parse("", home), Clock.systemUTC(), new Notices(line -> {}));
        Run run = engine.api(getClass()).startRun("write a lot")) {
      run.recordDecision(
          Decision.of("save", "Asked to").withArguments(Map.of("text", "\0".repeat(6 << 20))),
          Outcome.success(null));
      file = runs.dir().resolve("runs/" + run.id() + ".jsonl");
    }

    assertThat(Evidence.check(file).errors()).isEmpty();
    assertThat(file).content().contains("Asked to", "characters, sha256");
  }

  @Test
  void anotherKeyDoesNotVouchForARun() throws IOException {
    Evidence.generateKeys(home.resolve("other"));
    Path other = home.resolve("other.pub");
    assertThat(Evidence.check(runs.quiet(), other).errors())
        .singleElement()
        .asString()
        .contains("another key");
    assertThat(Evidence.check(runs.quiet(), other, runs.publicKey()).errors()).isEmpty();
  }

  @Test
  void aFileSavedByAnEditorKeepsItsChainAndSignature() throws IOException {
    RunCheck check = check("\uFEFF" + Files.readString(runs.stopped()).replace("\n", "\r\n\r\n"));
    assertThat(check.errors()).isEmpty();
    assertThat(check.forks()).isEqualTo(2);
    assertThat(check.signedBy()).isNotNull();
    assertThat(check.warnings().toString()).contains("byte-order mark", "CRLF", "blank lines");
  }

  @Test
  void aTornLastLineIsNamedAndTheLinesBeforeItCount() throws IOException {
    String text = Files.readString(runs.stopped());
    RunCheck check = check(text.substring(0, text.length() - 30));
    assertThat(check.errors())
        .singleElement()
        .asString()
        .contains(":3: the last line is torn", "recover");
    assertThat(check.forks()).isEqualTo(2);
  }

  @Test
  void recordsThatShareALineAreNotMistakenForATornOne() throws IOException {
    assertThat(check(Files.readString(runs.stopped()).replace('\n', '\r')).errors())
        .singleElement()
        .asString()
        .contains("LF or CRLF")
        .doesNotContain("torn");
  }

  @Test
  void aFileWithNoChainPassesWithWarningsOfWeakCapture() throws IOException {
    RunCheck check = check(UNCHAINED);
    assertThat(check.errors()).isEmpty();
    assertThat(check.warnings().toString())
        .contains("no hash chain", "empty alternatives", "another tool", "no confidence");
    assertThat(Evidence.check(home.resolve("run_1.jsonl"), runs.publicKey()).ok()).isFalse();
  }

  @Test
  void aFileOfManyBatchesKeepsItsLineNumbers() throws IOException {
    RunCheck check =
        check(UNCHAINED.repeat(6_000) + UNCHAINED.replace("blocked", "stuck") + UNCHAINED);
    assertThat(check.forks()).isEqualTo(6_002);
    assertThat(check.errors())
        .singleElement()
        .asString()
        .startsWith("run_1.jsonl:6001: outcome_status");
    assertThatThrownBy(() -> Evidence.read(home.resolve("run_1.jsonl"), record -> {}))
        .hasMessageContaining(":6001:");
  }

  @Test
  void linesPastTheLimitsAreRefused() throws IOException {
    assertThat(check(UNCHAINED + "x".repeat(RunReader.MAX_LINE_BYTES + 1)).errors().toString())
        .contains(":2: the line is over 32 MiB");
    assertThat(check(UNCHAINED + "{\"a\":" + "[".repeat(100_000) + "\n").errors().toString())
        .contains(":2: the JSON is nested deeper");
  }

  private RunCheck check(String text) throws IOException {
    return Evidence.check(Files.writeString(home.resolve("run_1.jsonl"), text));
  }
}
