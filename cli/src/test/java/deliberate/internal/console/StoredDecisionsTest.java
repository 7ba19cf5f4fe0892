package deliberate.internal.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Answer;
import deliberate.decision.DecisionRequest;
import deliberate.decision.DecisionResult;
import deliberate.decision.Decisions;
import deliberate.decision.Risk;
import deliberate.internal.cli.console.ServeCommand;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.console.http.ListenAddress;
import deliberate.internal.engine.Engine;
import deliberate.internal.link.EngineLink;
import deliberate.internal.notice.Notices;
import deliberate.internal.record.RunFolder;
import deliberate.internal.store.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The pages on decisions that are old, or whose evidence or approval is no longer all there. */
class StoredDecisionsTest {
  private static final Instant GOLDEN_TIME = Instant.parse("2026-12-25T12:00:00Z");
  private static final String CONFIG =
      """
      dir: data
      store: {key: "a key for golden files, which guards nothing"}
      decisions:
        unlock: {choices: [open, keep], evidence: {projections: [{key: given, from: password}]}}
      """;
  private static final DecisionRequest<String> REVIEWED =
      DecisionRequest.named("unlock").risk(Risk.CRITICAL);

  @TempDir Path home;
  private Engine engine;
  private Console console;

  @AfterEach
  void stop() {
    console.close();
    engine.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.1", "0.2"})
  void aGoldenDecisionOpensAndSaysWhatItLacks(String version) throws IOException {
    Path golden =
        Path.of(
            System.getProperty("deliberate.root"),
            "integration-tests/compatibility/golden",
            version);
    try (Stream<Path> files = Files.walk(golden.resolve("data"))) {
      for (Path file : files.toList()) {
        Files.copy(file, home.resolve(golden.relativize(file)));
      }
    }
    var stored = startAt(GOLDEN_TIME).forTenant("north").history().all();
    serve();

    assertThat(get("decisions?tenant=north"))
        .contains("2 decisions", badge("completed"), badge("held"));
    assertThat(stored).hasSize(2);
    for (DecisionResult<String> result : stored) {
      assertThat(get("decisions/" + result.id() + "?tenant=north"))
          .contains(
              "2026-12-25 12:00:00 UTC",
              ", version 2",
              "Not stored by the release",
              "critic agreement",
              "1 other decision");
    }
  }

  @Test
  void aReviewThatNobodyResumedSaysHowItEndedEvenOnceItsApprovalIsGone() throws Exception {
    Decisions decisions = startAt(GOLDEN_TIME);
    String unanswered = decisions.decide(REVIEWED).id();
    var rejected = decisions.decide(REVIEWED);
    var approved = decisions.decide(REVIEWED);
    engine.store().inbox().answer(rejected.hitl().approvalId(), Answer.reject("ann", "Not today"));
    engine
        .store()
        .inbox()
        .answer(approved.hitl().approvalId(), Answer.approve("bob").withChoice("keep"));
    engine.close();
    Instant later = GOLDEN_TIME.plus(Duration.ofDays(400));
    startAt(later);
    serve();

    assertThat(get("decisions/" + unanswered)).contains(badge("expired"), "expired with no answer");
    assertThat(get("decisions/" + approved.id()))
        .contains(badge("expired"), "bob (unverified) approved, but the approval expired");
    new FileStore(home.resolve("data/store"), false).sweep(later);
    assertThat(engine.store().inbox().find(rejected.hitl().approvalId())).isNull();
    // The answer is now only in the runs, which the console may still be indexing.
    String rejection = "Rejected by ann (unverified): Not today";
    for (int i = 0; i < 600 && !get("decisions").contains(rejection); i++) {
      Thread.sleep(100);
    }
    assertThat(get("decisions"))
        .contains(badge("rejected"), rejection)
        .doesNotContain(badge("held"));
  }

  @Test
  void twoRedactedValuesAreNotTheSameEvidence() throws IOException {
    Decisions decisions = startAt(GOLDEN_TIME);
    decisions.decide(REVIEWED.state(Map.of("password", "first-secret")));
    String id = decisions.decide(REVIEWED.state(Map.of("password", "other-secret"))).id();
    serve();

    assertThat(get("decisions/" + id)).contains("[REDACTED]", "so it cannot be compared");
  }

  private static String badge(String word) {
    return "class=\"badge\">" + word + "<";
  }

  private Decisions startAt(Instant now) {
    Clock clock = Clock.fixed(now, ZoneOffset.UTC);
    engine = new Engine(ConfigLoader.parse(CONFIG, home), clock, new Notices(line -> {}));
    return EngineLink.using(engine.api(getClass()), Decisions.builder().clock(clock)::build);
  }

  private void serve() throws IOException {
    var parts = ServeCommand.partsOf(engine, new RunFolder(home.resolve("data/runs")));
    console = Console.start(ListenAddress.of("127.0.0.1", 0, null), parts);
  }

  private String get(String path) throws IOException {
    try (InputStream page = URI.create(console.url() + path).toURL().openStream()) {
      return new String(page.readAllBytes(), UTF_8);
    }
  }
}
