package deliberate.internal.cli.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.CallRefusedException;
import deliberate.api.Decision;
import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.cli.CliRun;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.json.Json;
import deliberate.internal.notice.Notices;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands, on runs that the real engine wrote two days ago. */
class RunCommandsTest {
  private static final String HOSTILE = "<script>\033[2J\u202e";

  @TempDir Path home;
  private Engine engine;
  private String id;
  private Path file;

  @BeforeEach
  void record() throws IOException {
    assertThat(CliRun.of("keygen", "--out", home.resolve("signer")).exit()).isZero();
    Path config =
        Files.writeString(
            home.resolve("deliberate.yaml"),
            """
            journal: {signing_key: signer.key, sync: never}
            approvals: {expires: 7d}
            policy:
              rules:
                - {id: big-refund, tool: refund, effect: require_approval, reason: Needs a person, assignee: "@finance"}
                - {id: no-shell, tool: shell, effect: deny, reason: No shells here}
                - {id: no-mail, tool: mail, effect: deny}
            """);
    Clock past = Clock.offset(Clock.systemUTC(), Duration.ofDays(-2));
    engine = new Engine(ConfigLoader.load(config), past, new Notices(line -> {}));
    try (Run run = start("refund " + HOSTILE, "ada")) {
      run.recordDeliberation(
          Decision.of("look_up(A-1)", "Check it first " + HOSTILE)
              .withTool("look_up")
              .ruledOut("refund at once", "It may be paid out already")
              .withConfidence(0.9));
      run.call(ToolCall.of("look_up", Map.of(HOSTILE, HOSTILE)), () -> HOSTILE);
      for (String tool : new String[] {"refund", "shell"}) {
        assertThatThrownBy(() -> run.call(ToolCall.of(tool, Map.of("amount", 9000)), () -> ""))
            .isInstanceOf(CallRefusedException.class);
      }
      id = run.id();
    }
    file = home.resolve(".deliberate/runs/" + id + ".jsonl");
  }

  @AfterEach
  void close() {
    engine.close();
  }

  @Test
  void runsListsWhatWasStoppedAndAForeignFileHidesNothing() throws Exception {
    Files.write(file.resolveSibling("a.jsonl"), new byte[] {-1, -2, 0, '\n'});
    CliRun runs = CliRun.of("runs", "--dir", home.resolve(".deliberate"));
    assertThat(runs.out()).contains(id, "signed", "stopped by big-refund, no-shell");
    assertThat(runs.err()).contains("a.jsonl: skipped");
    assertThat(Json.parseObject(cli("runs", "--json", "--status", "Blocked").out()))
        .containsEntry("blocked", 2L);
    assertThat(cli("runs", "--since", "1d").out()).isEmpty();
    assertThat(cli("runs", "--since", "04/01/2026").exit()).isEqualTo(2);
  }

  @Test
  void replayTellsWhyEachCallWasStoppedHoweverTheRunIsNamed() {
    for (Object name : new Object[] {file, file.getFileName(), id, id.substring(4), "last"}) {
      assertThat(cli("replay", name).out())
          .contains(
              "! #2 HELD      refund(amount=9000)",
              "Held for @finance by rule big-refund: Needs a person",
              "Denied by rule no-shell: No shells here",
              "2 of 3 forks stopped");
    }
    assertThat(cli("replay", "run_missing").exit()).isEqualTo(2);
  }

  @Test
  void oneForkShowsWhatWasRuledOut() {
    assertThat(cli("replay", id, "--fork", 1).out())
        .contains("refund at once", "It may be paid out already", "0.90, self-reported");
    assertThat(cli("replay", id, "--fork", 4).err()).contains("has 3 forks");
  }

  @Test
  void hostileTextStaysTextEverywhere() throws Exception {
    for (CliRun run :
        new CliRun[] {
          cli("runs"),
          cli("replay", id),
          cli("replay", id, "--fork", 1),
          cli("replay", id, "--json")
        }) {
      assertThat(run.out()).contains("\\u202e").doesNotContain("\033", "\u202e");
    }
    assertThat(Json.parseObject(cli("runs", "--json").out()))
        .containsEntry("task", "refund " + HOSTILE);
    assertThat(cli("replay", id, "--html").exit()).isZero();
    assertThat(file.resolveSibling(id + ".html"))
        .content(UTF_8)
        .contains("&lt;script&gt;\\u001b[2J\\u202e", "Denied by rule no-shell")
        .doesNotContain("<script", "\u202e", "style=");
  }

  @Test
  void validateFailsOnAChangedLineAndNamesIt() throws IOException {
    assertThat(cli("validate", id, "--pubkey", home.resolve("signer.pub")).exit()).isZero();
    assertThat(cli("validate", id, "--pubkey", home.resolve("signer.key")).exit()).isEqualTo(2);
    Files.writeString(file, Files.readString(file).replace("Check it first", "Skip the check"));
    CliRun changed = cli("validate");
    assertThat(changed.exit()).isEqualTo(1);
    assertThat(changed.out()).contains("FAIL", "line 2: broken chain");
    assertThat(cli("doctor").exit()).isEqualTo(1);
    assertThat(cli("export", "--out", home.resolve("pack")).exit()).isEqualTo(1);
  }

  @Test
  void doctorGivesEachFindingItsFix() {
    String open = start("still going", "bo").id();
    CliRun doctor = cli("doctor");
    assertThat(doctor.exit()).isZero();
    assertThat(doctor.out())
        .contains(
            "1 of 3 forks deliberated",
            "Unsealed runs: " + open,
            "deliberate recover",
            "Stale approvals",
            "never fired: no-mail");
  }

  @Test
  void doctorFailsOnACallThatWentRoundTheGateAndSaysHowToGuardIt() {
    assertThat(cli("doctor").out()).contains("No recorded call went round the gate");
    AdapterServices services = engine.adapterServices();
    CallScope scope = services.scopes().start(RunState.Origin.API, "tidy up");
    for (String callId : new String[] {"c1", "c2"}) {
      services.announcements().asked("wipe", callId, scope);
      Call call = Call.of("test", "wipe", callId, services.capture().read("{}"));
      services.announcements().answered(call, Outcome.success("wiped"), scope);
    }

    CliRun doctor = cli("doctor");

    assertThat(doctor.exit()).isEqualTo(1);
    assertThat(doctor.out()).contains("Tools that ran unguarded: wipe (2 calls)", "under methods:");
  }

  @Test
  void aPackIsExportedAndVerifiedAndNothingIsOverwritten() throws IOException {
    Path pack = home.resolve("pack");
    assertThat(
            cli("export", "--out", pack, "--sign", home.resolve("signer.key"), "--key-id", "ci")
                .exit())
        .isZero();
    assertThat(cli("verify", pack, "--pubkey", home.resolve("signer.pub")).out())
        .contains("OK", "given key (ci)");
    assertThat(cli("export", "--out", pack).exit()).isEqualTo(2);
    assertThat(cli("keygen", "--out", home.resolve("signer")).exit()).isEqualTo(2);
    Files.delete(pack.resolve("README.txt"));
    assertThat(cli("verify", pack).exit()).isEqualTo(1);
  }

  @Test
  void aPackIsSignedAfterItsExportAndOnlyOnce() {
    Path pack = home.resolve("later");
    assertThat(cli("export", "--out", pack).exit()).isZero();

    assertThat(cli("sign", pack, "--key", home.resolve("signer.key"), "--key-id", "ci").exit())
        .isZero();

    assertThat(cli("verify", pack, "--pubkey", home.resolve("signer.pub")).out())
        .contains("signed by a given key (ci)");
    assertThat(cli("sign", pack, "--key", home.resolve("signer.key")).err())
        .contains("signed already");
  }

  @Test
  void pruneByAgeLeavesTheHashOnASignedRecordThatItNeverPrunes() throws IOException {
    String hash = Sha256.hex(Files.readAllBytes(file));
    cli("replay", id, "--html");
    assertThat(cli("prune", "--older-than", "3d").out()).contains("Removed 0 runs");
    assertThat(cli("prune", "--older-than", "1d", "--dry-run").out())
        .contains("Would remove 1 run");
    assertThat(cli("prune", "--older-than", "6m").err()).contains("minutes or months");
    assertThat(file).exists();
    assertThat(cli("prune", "--older-than", "1d").exit()).isZero();
    assertThat(file.getParent()).isDirectoryNotContaining("glob:**/" + id + ".*");
    assertThat(cli("prune", "--older-than", "0s").out()).contains("Removed 0 runs");
    assertThat(cli("replay", "last", "--json").out()).contains(id, hash);
    assertThat(cli("validate", "--pubkey", home.resolve("signer.pub")).exit()).isZero();
  }

  @Test
  void anErasureSparesOthersAndSaysWhenAnOpenRunKeepsItIncomplete() throws IOException {
    Run open = start("later", "user-bo");
    open.call(ToolCall.of("look_up", Map.of()), () -> "");
    assertThat(cli("prune", "--principal", "user-bo").exit()).isEqualTo(1);
    open.close();
    assertThat(cli("prune", "--principal", "user-bo").exit()).isZero();
    assertThat(cli("replay", newestRun(), "--json").out())
        .contains(open.id())
        .doesNotContain("user-bo");
    assertThat(file).exists();
    assertThat(cli("prune", "--conversation", "chat-ada").exit()).isZero();
    assertThat(file).doesNotExist();
  }

  @Test
  void recoverSealsWhatADeadWriterLeft() throws IOException {
    start("cut off", "bo").openDecision(Decision.of("pay", "It is due"));
    // A copy holds no locks, as after a crash.
    Path left = home.resolve("left");
    Path dir = home.resolve(".deliberate");
    try (Stream<Path> files = Files.walk(dir)) {
      for (Path each : files.toList()) {
        Files.copy(each, left.resolve(dir.relativize(each).toString()));
      }
    }
    assertThat(cli("recover", "--dir", left).out())
        .contains("1 call with an unknown outcome", "Sealed 1 run");
    assertThat(cli("validate", "--dir", left, "--pubkey", home.resolve("signer.pub")).exit())
        .isZero();
  }

  private Path newestRun() throws IOException {
    try (Stream<Path> runs = Files.list(file.getParent())) {
      return runs.max(Comparator.naturalOrder()).orElseThrow();
    }
  }

  private Run start(String task, String user) {
    return engine
        .api(getClass())
        .startRun(task)
        .principal(Principal.of(user))
        .conversation("chat-" + user);
  }

  private CliRun cli(Object... args) {
    return CliRun.of(
        Stream.concat(Stream.of("--config", home.resolve("deliberate.yaml")), Stream.of(args))
            .toArray());
  }
}
