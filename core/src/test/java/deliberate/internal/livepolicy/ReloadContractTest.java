package deliberate.internal.livepolicy;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Answer;
import deliberate.api.CallRefusedException;
import deliberate.api.Refusal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.config.Config;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.contract.FleetContract;
import deliberate.internal.contract.TestFleet;
import deliberate.internal.event.EventRecorder;
import deliberate.internal.json.Json;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.redaction.Redactor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReloadContractTest extends FleetContract {
  private static final String NO_WIPE = "{id: no-wipe, tool: wipe, effect: deny}";
  private static final String NO_PAY = "{id: no-pay, tool: pay, effect: deny}";

  private final AtomicLong nanoTime = new AtomicLong();
  private TestFleet.Replica app;
  private ConfigWatcher watcher;

  @Test
  void aRunningProcessTakesASavedFileAndItsEventNamesTheRulesRemoved() throws Exception {
    String unnamed = "{tool: a, effect: deny}, {tool: b, effect: deny}";
    String events = "events: [{file: events.jsonl}]\n";
    save(events + rules(unnamed, NO_WIPE));
    app = fleet.open(ConfigLoader.load(file()));
    app.engine.joinStore();

    Path draft = dir.resolve("draft");
    Files.writeString(draft, whole(events + rules("{tool: b, effect: deny}", NO_PAY)));
    Files.move(draft, file(), StandardCopyOption.ATOMIC_MOVE);
    TestFleet.await(() -> said().contains("policy changed"));

    assertThat(stoppedBy("pay")).isEqualTo("no-pay");
    assertThat(stoppedBy("wipe")).isNull();
    Object event = fleet.lines("policy_changed").get(0);
    assertThat(Json.at(event, "change", "removed")).isEqualTo(List.of("rule-1", "no-wipe"));
    assertThat(Json.at(event, "change", "added")).isEqualTo(List.of("no-pay"));
    assertThat(Json.at(event, "change", "digest"))
        .isEqualTo(Json.at(fleet.lines("observed").get(0), "policy", "digest"));
    fleet.close();
    Object sent = Json.parse(Files.readAllLines(dir.resolve("events.jsonl")).get(0));
    assertThat(Json.at(sent, "type")).isEqualTo("policy.changed");
    assertThat(Json.at(sent, "data", "removed")).isEqualTo(List.of("rule-1", "no-wipe"));
  }

  @Test
  void aBrokenEmptiedOrMissingFileKeepsTheLastGoodPolicyAndSaysSo() throws Exception {
    start(rules(NO_WIPE));
    for (String text :
        List.of(
            "",
            "# soon\n",
            "policy: [",
            whole(""),
            whole("policy:\n  rules:\n"),
            whole("mode: observe\npolicy: {default: allow}"),
            whole(rules("{efect: deny}")))) {
      Files.writeString(file(), text);
      assertRefused();
    }
    Files.delete(file());
    assertRefused();
    assertThat(fleet.lines("policy_changed")).isEmpty();

    save(rules());
    settle();
    assertThat(stoppedBy("wipe")).isNull();
    assertThat(said()).contains("removed no-wipe", "with no rules", "valid again");
  }

  @Test
  void aFileWhoseOnlyGuardIsItsDefaultOrItsResultsMayNotLoseThatByAccident() throws Exception {
    for (String guard : List.of("policy: {default: deny}", "results: [{effect: withhold}]")) {
      start(guard);
      save("");
      settle();
      assertThat(app.engine.policy().get().rules().allowsEverything()).isFalse();
      save(guard.replace("deny", "allow").replace("{effect: withhold}", ""));
      settle();
      assertThat(app.engine.policy().get().rules().allowsEverything()).isTrue();
    }
  }

  @Test
  void aFileThatIsStillBeingWrittenIsNotApplied() throws Exception {
    start(rules(NO_WIPE));
    String text = "policy:\n  rules:\n";
    for (String rule : List.of(NO_PAY, "{tool: x, effect: deny}", NO_WIPE)) {
      text += "    - " + rule + "\n";
      save(text);
      watcher.check();
      nanoTime.addAndGet(ConfigWatcher.QUIET.toNanos() - 1);
      watcher.check();
      assertThat(stoppedBy("wipe")).isEqualTo("no-wipe");
    }
    settle();
    assertThat(stoppedBy("pay")).isEqualTo("no-pay");
    assertThat(fleet.lines("policy_changed")).hasSize(1);
  }

  @Test
  void aFragmentIsFollowedThroughASwappedLinkAndMayNotBeEmptied() throws Exception {
    swapData("first", rules(NO_WIPE));
    Files.createSymbolicLink(dir.resolve("shared.yaml"), Path.of("..data/shared.yaml"));
    String own = rules("{id: own, tool: x, effect: deny}");
    start("include: [shared.yaml]\n" + own);

    swapData("cut", "policy:\n  rules:\n");
    assertRefused();
    swapData("second", rules(NO_WIPE, NO_PAY));
    settle();
    assertThat(stoppedBy("pay")).isEqualTo("no-pay");

    save("include: [shared.yaml, later.yaml]\n");
    assertRefused();
    Files.writeString(dir.resolve("later.yaml"), own + "tools: {x: {kind: admin}}");
    settle();
    assertThat(app.engine.policy().get().config().tools().entries()).as("a rule moved").hasSize(1);
  }

  @Test
  void totalsHistoryAndOpenApprovalsCarryOver() throws Exception {
    String held = "{id: big, tool: refund, effect: require_approval}";
    String cap = "{id: cap, tool: send, limit: {max: %d, per: 1h}}";
    String once =
        "{id: once, tool: %s, when: \"history.exists(c, c.tool == 'look')\", effect: deny}";
    start(rules(held, cap.formatted(9), once.formatted("x")));
    String approval = app.refund("{}").approvalId();
    assertThat(Stream.of("send", "send", "look").map(this::stoppedBy)).containsOnlyNulls();

    save(rules(held, cap.formatted(3), once.formatted("pay")));
    settle();

    assertThat(Stream.of("send", "send", "pay").map(this::stoppedBy))
        .containsExactly(null, "cap", "once");
    app.approvals.answer(approval, Answer.approve("boss"));
    assertThat(app.refund("{}")).isNull();
    assertThat(said()).contains("changed cap, once").doesNotContain("only from now on");
  }

  @Test
  void keysThatNeedARestartAreNamedAndTheRestApplies() throws Exception {
    String byLabel = "{id: prod, tool: pay, when: \"labels.env == 'prod'\", effect: deny}";
    start("labels: {env: prod}\n" + rules(NO_WIPE));
    save(
        "labels: {env: dev}\napprovals: {wait: 5s}\ncapture: {mode: best-effort}\n"
            + rules(byLabel));
    settle();
    assertThat(said()).contains("need a restart: approvals.wait, labels.env", "new capture");
    assertThat(stoppedBy("pay")).isEqualTo("prod");
    assertThat(app.engine.policy().get().config().approvals().waitFor()).isZero();

    save("mode: observe\n" + rules(byLabel));
    settle();
    assertThat(stoppedBy("pay")).isNull();
    assertThat(app.engine.policy().get().capture().read("{\"_deliberation\":\"why\"}").json())
        .as("reasons that were asked for before the reload")
        .isEqualTo("{}");
  }

  @Test
  void withoutReloadAChangedFileGetsOneWarning() throws Exception {
    Files.writeString(file(), fleet.config(rules(NO_WIPE)));
    watch();
    Files.setLastModifiedTime(file(), FileTime.fromMillis(0));
    settle();
    assertThat(fleet.warnings).isEmpty();
    for (String rule : List.of(NO_PAY, "")) {
      save(rules(rule));
      settle();
    }
    assertThat(fleet.warnings).singleElement().asString().contains("has changed", "reload: true");
    assertThat(stoppedBy("wipe")).isEqualTo("no-wipe");
  }

  @Test
  void eachCallThatRacesReloadsIsJudgedWhollyByOnePolicy() throws Exception {
    // A call judged by one policy's rules and the other's results would show the secret.
    String masks = rules("{id: a, tool: look, effect: allow}") + "results: [{effect: withhold}]\n";
    String denies = rules("{id: b, tool: look, effect: deny}");
    start(masks);
    AtomicBoolean stop = new AtomicBoolean();
    AtomicInteger calls = new AtomicInteger();
    Set<String> answers = ConcurrentHashMap.newKeySet();
    Runnable caller =
        () -> {
          while (!stop.get()) {
            try (Run run = app.api.startRun("race")) {
              answers.add(run.call(ToolCall.of("look", "{}"), () -> slowly("the secret")));
            } catch (CallRefusedException | InterruptedException e) {
              answers.add(e.getMessage());
            }
            calls.incrementAndGet();
          }
        };
    var callers =
        Stream.generate(() -> CompletableFuture.runAsync(caller, work -> new Thread(work).start()))
            .limit(3)
            .toList();
    try {
      for (int i = 0; i < 20; i++) {
        int before = calls.get();
        TestFleet.await(() -> calls.get() > before + 6);
        save(i % 2 == 0 ? denies : masks);
        settle();
      }
    } finally {
      stop.set(true);
    }
    callers.forEach(CompletableFuture::join);

    assertThat(answers).hasSize(2).noneMatch(answer -> answer.contains("the secret"));
    assertThat(fleet.lines("observed").stream().map(line -> line.get("policy")).distinct())
        .hasSize(2);
    assertThat(fleet.lines("policy_changed")).hasSize(20);
  }

  @Test
  void digestsTellVariablesApartAndShowNoSecret() throws Exception {
    save(
        rules(
            "{id: big, when: 'args.amount > ${OVER}', effect: deny}",
            "{id: pin, when: 'args.pin == ${PIN}', effect: deny}",
            "{id: cap, limit: {max: '${MAX}', per: 1h}}"));
    String usual = keptPolicy("500", "100", "73914682");
    assertThat(usual).contains("\"MAX\":\"100\"", "\"OVER\":\"500\"").doesNotContain("73914682");
    assertThat(keptPolicy("500", "100", "73914682")).isEqualTo(usual);
    assertThat(keptPolicy("500", "100000", "73914682")).contains("\"MAX\":\"100000\"");
    assertThat(keptPolicy("500", "100", "73914683")).isNotEqualTo(usual);
  }

  private String keptPolicy(String over, String max, String pin) throws IOException {
    app = fleet.open(ConfigLoader.load(file(), Map.of("OVER", over, "MAX", max, "PIN", pin)));
    stoppedBy("pay");
    String digest = app.engine.policy().get().text().digest();
    return Files.readString(dir.resolve("data/policies/" + digest + ".json"));
  }

  private static String slowly(String result) throws InterruptedException {
    Thread.sleep(5);
    return result;
  }

  private void assertRefused() {
    fleet.warnings.clear();
    settle();
    settle();
    assertThat(fleet.warnings).singleElement().asString().contains("last good policy", ".yaml");
    assertThat(stoppedBy("wipe")).isEqualTo("no-wipe");
    fleet.warnings.clear();
  }

  /** As Kubernetes updates a mounted ConfigMap. */
  private void swapData(String folder, String text) throws IOException {
    Files.writeString(Files.createDirectory(dir.resolve(folder)).resolve("shared.yaml"), text);
    Path link = Files.createSymbolicLink(dir.resolve("..data_tmp"), Path.of(folder));
    Files.move(link, dir.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);
  }

  private void start(String yaml) throws IOException {
    save(yaml);
    watch();
  }

  private void watch() {
    Config config = ConfigLoader.load(file());
    app = fleet.open(config);
    var warnings = new RedactedWarnings(app.engine.notices(), new Redactor(config.redact()));
    var changes =
        new PolicyChanges(
            app.engine.policy(), new EventRecorder(app.engine.journal(), null), warnings);
    watcher = new ConfigWatcher(config, changes, nanoTime::get);
  }

  private void settle() {
    watcher.check();
    nanoTime.addAndGet(ConfigWatcher.QUIET.toNanos());
    watcher.check();
  }

  private String stoppedBy(String tool) {
    Refusal refusal = app.call(tool, "{}", "ann", "chat-1");
    return refusal == null ? null : refusal.rule();
  }

  private String said() {
    return String.join("\n", fleet.warnings);
  }

  private static String rules(String... rules) {
    return "policy: {rules: [" + String.join(", ", rules) + "]}\n";
  }

  private String whole(String yaml) {
    return fleet.config("reload: true\n" + yaml);
  }

  private void save(String yaml) throws IOException {
    Files.writeString(file(), whole(yaml));
  }

  private Path file() {
    return dir.resolve("deliberate.yaml");
  }
}
