package deliberate.internal.cli.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import deliberate.api.Answer;
import deliberate.api.CallRefusedException;
import deliberate.api.Decision;
import deliberate.api.Outcome;
import deliberate.api.Registration;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.decision.DecisionRequest;
import deliberate.decision.Decisions;
import deliberate.internal.cli.CliRun;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.index.RunIndex;
import deliberate.internal.index.RunQuery;
import deliberate.internal.index.RunTerms;
import deliberate.internal.json.Json;
import deliberate.internal.link.EngineApi;
import deliberate.internal.link.EngineLink;
import deliberate.internal.notice.Notices;
import deliberate.internal.record.RunFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayStoryTest {
  private static final String CONFIG =
      """
      dir: data
      journal: {sync: never}
      policy:
        rules:
          - {id: big, tool: refund, effect: require_approval, reason: Large}
          - {id: may-pay, tool: payout, effect: allow}
      decisions:
        claim:
          objective: Settle a claim
          choices: [decline, pay]
          risk: critical
          execution: {pay: {capability: payout}}
      """;
  private static final ToolCall REFUND = ToolCall.of("refund", Map.of("amount", 900));

  @TempDir Path home;
  private Engine engine;
  private EngineApi api;
  private String holdRun;
  private String approval;

  @BeforeEach
  void hold() throws IOException {
    Files.writeString(home.resolve("deliberate.yaml"), CONFIG);
    engine =
        new Engine(ConfigLoader.parse(CONFIG, home), Clock.systemUTC(), new Notices(line -> {}));
    api = engine.api(getClass());
    try (Run run = api.startRun("It broke").conversation("c/1")) {
      holdRun = run.id();
      approval =
          catchThrowableOfType(CallRefusedException.class, () -> run.call(REFUND, () -> "paid"))
              .refusal()
              .approvalId();
    }
  }

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void aRejectedCallIsNeverPendingInTextJsonOrAPage() throws Exception {
    api.approvals().answer(approval, Answer.reject("ann", "Too <much>").asVerified());

    assertThat(cli("replay", holdRun, "--fork", 1))
        .contains("REJECTED  refund(amount=900)", "Rejected by ann: Too <much>", "It never ran")
        .doesNotContainIgnoringCase("pending")
        .doesNotContainIgnoringCase("blocked");
    for (Path run : files(home.resolve("data/runs"))) {
      assertThat(cli("replay", run)).contains("Rejected by ann").doesNotContain("success");
    }
    Map<String, Object> line = Json.parseObject(cli("replay", holdRun, "--json", "--fork", 1));
    assertThat(Json.at(line, "story", "state")).isEqualTo("rejected");
    line.remove("story");
    assertThat(line).isEqualTo(Json.parseObject(Files.readAllLines(file(holdRun)).get(0)));
    cli("replay", holdRun, "--html", "--out", home.resolve("page.html"));
    assertThat(home.resolve("page.html"))
        .content()
        .contains("Too &lt;much&gt;")
        .doesNotContain("pending", "href=\"run_", "href=\"/");
  }

  @Test
  void eachOfTheThreeRunsNamesTheOtherTwo() throws IOException {
    approveAndPay();

    List<Path> runs = files(home.resolve("data/runs"));
    assertThat(runs).hasSize(3);
    for (Path run : runs) {
      assertThat(cli("replay", run))
          .contains("refund(amount=900)", "Held by rule big: Large", "Approved by ann: Seen it")
          .contains("Ran and succeeded: paid")
          .contains(runs.stream().map(ReplayStoryTest::id).toList());
    }
  }

  @Test
  void theIndexNamesOnlyAStorysOwnRuns() throws IOException {
    approveAndPay();
    for (int i = 0; i < 50; i++) {
      try (Run run = api.startRun("Another refund").conversation("c" + i)) {
        assertThatThrownBy(() -> run.call(REFUND, () -> "paid"))
            .isInstanceOf(CallRefusedException.class);
      }
    }
    RunIndex index = RunIndex.keptWith(RunFolder.at(home.resolve("data")));
    try (index) {
      index.catchUp(false, done -> {});
      RunTerms story = new RunTerms().add(RunTerms.Field.STORY, approval);
      // Terms are short hashes, so another run may share one.
      assertThat(index.all(new RunQuery(story, null, null))).hasSizeBetween(3, 4);
    }
  }

  @Test
  void aPacksPagesLinkOnlyToPagesThatAreInIt() throws IOException {
    approveAndPay();
    cli("export", "--out", home.resolve("whole"));
    cli("export", "--out", home.resolve("part"), "--status", "blocked");

    assertThat(linksToRuns("whole")).hasSize(2).allMatch(Files::exists);
    assertThat(linksToRuns("part")).isEmpty();
    assertThat(home.resolve("part/replay/" + holdRun + ".html"))
        .content()
        .contains("Approved by ann", "which is not in this pack");
    cli("verify", home.resolve("whole"));
    cli("verify", home.resolve("part"));
  }

  @Test
  void aConversationIsInTimeOrderAcrossRunsAndHasNoOthersCalls() {
    approveAndPay();
    try (Run run = api.startRun("Another customer").conversation("C/1")) {
      run.call(ToolCall.of("greet", Map.of()), () -> "hello");
    }

    assertThat(cli("replay", holdRun, "--conversation"))
        .containsSubsequence(
            "Conversation c/1", "It broke", "A person answered", "Try again", "SUCCEEDED refund")
        .contains("3 records in 3 runs")
        .doesNotContain("greet");
    assertThat(cli("replay", holdRun, "--conversation", "--json")).hasLineCount(3);
  }

  @Test
  void anUnreadableLineIsMarkedWhereItStands() throws IOException {
    String id;
    try (Run run = api.startRun("Look twice")) {
      id = run.id();
      Stream.of("first", "second", "third")
          .forEach(tool -> run.call(ToolCall.of(tool, Map.of()), () -> "ok"));
    }
    List<String> lines = new ArrayList<>(Files.readAllLines(file(id)));
    lines.set(1, "<b>not a record");
    Files.write(file(id), lines);

    assertThat(cli("replay", id))
        .containsSubsequence("first()", "Line 2 cannot be read", "<b>not a record", "third()")
        .contains("2 forks, 1 unreadable line")
        .doesNotContain("none stopped");
    cli("export", "--out", home.resolve("pack"), "--allow-broken");
    assertThat(home.resolve("pack/replay/" + id + ".html"))
        .content()
        .containsSubsequence("id=\"fork-1\"", "id=\"damage-2\"", "&lt;b&gt;not", "id=\"fork-2\"")
        .doesNotContain("banner fine", "none stopped");
  }

  @Test
  void aRunThatEndedInFailureIsNotGreen() {
    Run run = api.startRun("Give up");
    run.call(ToolCall.of("look", Map.of()), () -> "ok");
    run.end(Outcome.failure("no model"));

    cli("replay", run.id(), "--html", "--out", home.resolve("page.html"));
    assertThat(home.resolve("page.html"))
        .content()
        .contains("banner failed", "the run ended in failure");
  }

  @Test
  void aReviewedDecisionIsFollowedToItsCapability() throws Exception {
    Run run = api.startRun("Settle");
    Registration current = run.makeCurrent();
    Decisions decisions =
        EngineLink.using(api, Decisions.builder().capability("payout", call -> "sent")::build);
    String id = decisions.decide(DecisionRequest.named("claim").state(Map.of()).execute(true)).id();
    assertThat(cli("replay", run.id())).contains("HELD").doesNotContain("DENIED");

    decisions.resume(id, Answer.approve("ann").asVerified().withChoice("pay"));
    current.close();

    assertThat(cli("replay", run.id()))
        .containsSubsequence(
            "APPROVED  decision.run",
            "Approved by ann, who chose pay in place of the judge's decline",
            "Ran and succeeded",
            "SUCCEEDED payout")
        .doesNotContain("HELD");
  }

  @Test
  void aChoiceWithNoCapabilityAwaitsNoExecution() {
    try (Run run = api.startRun("Settle")) {
      Decisions decisions = EngineLink.using(api, Decisions.builder()::build);
      Registration current = run.makeCurrent();
      String id = decisions.decide(DecisionRequest.named("claim").state(Map.of())).id();
      decisions.resume(id, Answer.approve("ann"));
      current.close();

      assertThat(cli("replay", run.id()))
          .contains("there is nothing to run")
          .doesNotContain("No execution", "dec_");
    }
  }

  @Test
  void aCallIsNamedByItsArgumentsWhateverTheModelSaysOfIt() {
    try (Run run = api.startRun("Describe")) {
      for (String action : List.of("make it right", "pay(amount=5)")) {
        run.recordDeliberation(Decision.of(action, "It broke").withTool("pay"));
        run.call(ToolCall.of("pay", Map.of("amount", 5000)), () -> "paid");
      }

      for (String shown :
          List.of(cli("replay", run.id()), cli("replay", run.id(), "--conversation"))) {
        assertThat(shown)
            .containsSubsequence("pay(amount=5000): make it right", "pay(amount=5000)")
            .doesNotContain("amount=5)");
      }
    }
  }

  @Test
  void exportAndDoctorTakeTheStatusesThatRunsTakes() throws IOException {
    approveAndPay();
    try (Run run = api.startRun("Another").conversation("c2")) {
      assertThatThrownBy(() -> run.call(REFUND, () -> "paid"))
          .isInstanceOf(CallRefusedException.class);
    }

    for (String status :
        List.of("Approved", "waiting", "held", "succeeded", "stopped", "denied,allowed")) {
      List<String> listed =
          Pattern.compile("(?m)^run_\\w+")
              .matcher(cli("runs", "--status", status))
              .results()
              .map(MatchResult::group)
              .toList();
      Path pack = home.resolve("pack-" + status);
      cli("export", "--out", pack, "--status", status);

      assertThat(files(pack.resolve("runs")))
          .map(ReplayStoryTest::id)
          .as(status)
          .containsExactlyInAnyOrderElementsOf(listed);
      assertThat(cli("doctor", "--status", status)).as(status).startsWith(listed.size() + " run");
      cli("verify", pack);
    }
  }

  @Test
  void aPacksListIsNotRedForAnApprovedCallAndNamesAFailedOne() {
    approveAndPay();
    try (Run run = api.startRun("Track")) {
      assertThatThrownBy(() -> run.call(ToolCall.of("track", Map.of()), () -> List.of().get(0)))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
    cli("export", "--out", home.resolve("pack"));

    assertThat(home.resolve("pack/replay/index.html"))
        .content()
        .contains("1 call failed", "no calls")
        .doesNotContain("<td class=\"stopped\"");
  }

  private void approveAndPay() {
    api.approvals().answer(approval, Answer.approve("ann").asVerified().withReason("Seen it"));
    try (Run run = api.startRun("Try again").conversation("c/1")) {
      run.call(REFUND, () -> "paid");
    }
  }

  private List<Path> linksToRuns(String pack) throws IOException {
    Path pages = home.resolve(pack).resolve("replay");
    return Pattern.compile("href=\"(run_[^\"#]+)")
        .matcher(Files.readString(pages.resolve(holdRun + ".html")))
        .results()
        .map(link -> pages.resolve(link.group(1)))
        .filter(page -> !page.endsWith(holdRun + ".html"))
        .toList();
  }

  private String cli(Object... words) {
    List<Object> args = new ArrayList<>(List.of(words));
    args.addAll(List.of("--config", home.resolve("deliberate.yaml")));
    CliRun run = CliRun.of(args.toArray());
    assertThat(run.exit()).as(run.err()).isZero();
    return run.out();
  }

  private Path file(String run) {
    return home.resolve("data/runs/" + run + ".jsonl");
  }

  private static String id(Path run) {
    return run.getFileName().toString().replace(".jsonl", "");
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
