package deliberate.internal.cli.approvals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import deliberate.api.CallRefusedException;
import deliberate.api.Decision;
import deliberate.api.Principal;
import deliberate.api.Refusal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.cli.CliRun;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.json.Json;
import deliberate.internal.notice.Notices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApprovalsCommandTest {
  private static final String CONFIG =
      """
      dir: data
      policy:
        rules:
          - {id: big, tool: refund, effect: require_approval, reason: Needs a person}
      """;

  @TempDir Path dir;
  private Path config;

  @BeforeEach
  void writeConfig() throws IOException {
    config = Files.writeString(dir.resolve("deliberate.yaml"), CONFIG);
  }

  @Test
  void aHeldCallIsListedShownAndApprovedOnce() throws Exception {
    String id = refund(Duration.ZERO).approvalId();
    assertThat(Json.parseObject(cli("approvals", "list", "--json").out()))
        .containsEntry("id", id)
        .containsEntry("tool", "refund")
        .containsEntry("arguments", Map.of("amount", 900L));
    assertThat(cli("approvals").out()).contains(id, "refund(amount=900)");
    assertThat(cli("approvals", "show", " " + id.toUpperCase(Locale.ROOT)).out())
        .contains("It broke", "replace it: No stock", "Needs a person", "ann")
        .doesNotContain("\033", "\nassignee");

    assertThat(cli("approvals", "approve", id, "--as", "ann").exit()).isEqualTo(1);
    assertThat(cli("approvals", "approve", id, "--as", "bob").exit()).isZero();
    CliRun second = cli("approvals", "reject", id);

    assertThat(second.exit()).isEqualTo(1);
    assertThat(second.err()).contains("approved by bob");
    assertThat(refund(Duration.ZERO)).isNull();
    assertThat(cli("replay", "last", "--fork", 1).out())
        .contains("approved by bob")
        .doesNotContain("Violations");
    assertThat(cli("approvals", "list", "--json").out()).isEmpty();
    assertThat(cli("validate", dir.resolve("data/runs")).exit()).isZero();
  }

  @Test
  void showTellsWhoAnsweredAndWhatCameOfIt() {
    String id = refund(Duration.ZERO).approvalId();
    assertThat(show(id)).startsWith("refund(amount=900) is held").doesNotContain("result");

    assertThat(cli("approvals", "approve", id, "--as", "bob", "--reason", "Fair").out())
        .isEqualToIgnoringNewLines("refund(amount=900) was approved by bob");
    assertThat(show(id))
        .containsPattern("Approved by bob \\(unverified\\) at [-\\d]{10} [:\\d]{8} UTC")
        .contains("their reason  Fair", "has not run yet", "answered in   run_");

    refund(Duration.ZERO);
    assertThat(show(id)).contains("was started at", "Ran and succeeded", "executed in   run_", id);
  }

  @Test
  void aVoidedCallSaysWhyAndWhetherItRan() throws IOException {
    String halted = refund(Duration.ZERO).approvalId();
    cli("halt");
    cli("unhalt");
    String observed = refund(Duration.ZERO).approvalId();
    Files.writeString(config, CONFIG + "mode: observe\n");
    assertThat(refund(Duration.ZERO)).isNull();

    assertThat(show(halted)).contains("by a halt. The call did not run.").doesNotContain("Ran and");
    assertThat(show(observed))
        .contains("the call ran unanswered, in observe mode", "Ran and succeeded")
        .doesNotContain("did not run");
    assertThat(cli("approvals", "approve", halted).err())
        .contains("refund(amount=900) was voided by a halt; this answer changed nothing");
    assertThat(cli("validate", dir.resolve("data/runs")).exit()).isZero();
  }

  @Test
  void anExpiredCallSaysThatItDidNotRun() {
    assertThat(show(refund(Duration.ofDays(-2)).approvalId()))
        .contains("UTC, unanswered. The call did not run.");
  }

  @Test
  void showWarnsOfAnAssigneeThatNamesNoApprover() throws IOException {
    String users =
        "console: {users: [{name: fin, role: %s, token_sha256: " + "a".repeat(64) + "}]}\n";
    String assigned = CONFIG + "approvals: {assignee: '@%s'}\n" + users;
    Files.writeString(config, assigned.formatted("finn", "approver"));
    assertThat(show(refund(Duration.ZERO).approvalId()))
        .contains("is named @finn, so any approver can answer");

    Files.writeString(config, assigned.formatted("fin", "approver"));
    String id = refund(Duration.ZERO, 901).approvalId();
    assertThat(show(id)).doesNotContain("named");

    Files.writeString(config, assigned.formatted("fin", "viewer"));
    assertThat(show(id)).contains("Only viewers are named @fin, so nobody can answer");
  }

  @Test
  void whatRootWritesInAnotherUsersDataFolderBelongsToThatUser() throws IOException {
    assumeTrue(System.getProperty("user.name").equals("root"), "only root can give files away");
    UserPrincipal nobody =
        dir.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody");
    Path data = Files.createDirectory(dir.resolve("data"));
    Files.setOwner(data, nobody);

    assertThat(cli("approvals", "approve", refund(Duration.ZERO).approvalId()).exit()).isZero();
    assertThat(cli("halt").exit()).isZero();
    assertThat(cli("keygen", "--out", data.resolve("auditor")).exit()).isZero();

    assertThat(Files.getOwner(data.resolve("auditor.key"))).isNotEqualTo(nobody);
    try (Stream<Path> made = Files.walk(data)) {
      assertThat(made.filter(path -> !path.getFileName().toString().startsWith("auditor")))
          .contains(data.resolve("store/switch/halt.doc"))
          .allSatisfy(path -> assertThat(Files.getOwner(path)).as("%s", path).isEqualTo(nobody));
    }
  }

  @Test
  void haltWarnsOfADataFolderThatNoApplicationHasUsed() {
    assertThat(cli("halt").err()).contains("no application has used", "--config");
    assertThat(cli("unhalt").err()).isEmpty();
  }

  @Test
  void aNameThatTheLocaleGarbledIsRefusedButNeverKeepsAHaltFromWorking() {
    String id = refund(Duration.ZERO).approvalId();
    CliRun garbled = cli("approvals", "approve", id, "--as", "Zo\uFFFD\uFFFD");

    assertThat(garbled.exit()).isEqualTo(2);
    assertThat(garbled.err()).contains("LC_ALL=C.UTF-8");
    assertThat(cli("approvals", "list").out()).contains(id);
    assertThat(cli("halt", "--as", "Zo\uFFFD\uFFFD").exit()).isZero();
  }

  @Test
  void aRejectionsReasonReachesTheModel() {
    String id = refund(Duration.ZERO).approvalId();
    assertThat(cli("approvals", "reject", id, "--reason", "Paid already").exit()).isZero();
    assertThat(refund(Duration.ZERO).message()).contains("rejected", "Paid already");
  }

  @Test
  void aLateAnswerAnUnknownIdAndAnAnswerWithTheCommandLineOffExitWithOne() throws IOException {
    CliRun late = cli("approvals", "approve", refund(Duration.ofDays(-2)).approvalId());
    assertThat(late.exit()).isEqualTo(1);
    assertThat(late.err()).contains("expired");
    assertThat(cli("approvals", "show", "../key/generated").exit()).isEqualTo(1);

    Files.writeString(config, CONFIG + "approvals: {cli: false}\n");
    CliRun off = cli("approvals", "approve", "apr_0");
    assertThat(off.exit()).isEqualTo(1);
    assertThat(off.err()).contains("approvals.cli");
    assertThat(refund(Duration.ZERO).message()).contains("expired");
    String id = refund(Duration.ZERO).approvalId();
    assertThat(CliRun.of("approvals", "approve", id, "--dir", dir.resolve("data")).err())
        .contains("approvals.cli");
  }

  @Test
  void haltRefusesCallsUntilUnhalt() {
    assertThat(cli("halt", "--as", "ops", "--reason", "incident").out()).contains("now halted");
    assertThat(cli("halt").out()).contains("already");
    assertThat(refund(Duration.ZERO).message()).contains("halted by ops", "incident");
    assertThat(cli("unhalt").exit()).isZero();
    assertThat(refund(Duration.ZERO).kind()).isEqualTo(Refusal.Kind.APPROVAL_REQUIRED);
    assertThat(cli("validate", dir.resolve("data/runs")).exit()).isZero();
  }

  @Test
  void theListPrintsEachCallBeforeItReadsTheNext() throws IOException {
    String first = refund(Duration.ofMinutes(-1)).approvalId();
    String second = refund(Duration.ZERO, 901).approvalId();
    Files.writeString(dir.resolve("data/store/approvals/" + second + ".doc"), "damaged");

    CliRun list = cli("approvals", "list");

    assertThat(list.out()).contains(first);
    assertThat(list.err()).contains(second, "damaged");
  }

  @Test
  void haltSaysThatCallsAreHaltedBeforeItClosesTheApprovals() throws IOException {
    String id = refund(Duration.ZERO).approvalId();
    Files.writeString(dir.resolve("data/store/approvals/" + id + ".doc"), "damaged");

    CliRun halt = cli("halt");

    assertThat(halt.out()).contains("now halted");
    assertThat(halt.err()).contains(id, "damaged");
  }

  private String show(String id) {
    return cli("approvals", "show", id).out();
  }

  private CliRun cli(Object... args) {
    List<Object> all = new ArrayList<>(List.of("--config", config));
    all.addAll(List.of(args));
    return CliRun.of(all.toArray());
  }

  /** Returns null if the call ran. */
  private Refusal refund(Duration clockOffset) {
    return refund(clockOffset, 900);
  }

  private Refusal refund(Duration clockOffset, int amount) {
    Clock clock = Clock.offset(Clock.systemUTC(), clockOffset);
    try (Engine engine = new Engine(ConfigLoader.load(config), clock, new Notices(line -> {}));
        Run run = engine.api(getClass()).startRun("help")) {
      run.principal(Principal.of("ann"))
          .recordDeliberation(
              Decision.of("refund it", "It broke\033[2J\nassignee  nobody")
                  .withTool("refund")
                  .ruledOut("replace it", "No stock"));
      return run.call(ToolCall.of("refund", Map.of("amount", amount)), () -> null);
    } catch (CallRefusedException e) {
      return e.refusal();
    }
  }
}
