package deliberate.internal.cli.policy;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.cli.CliRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PolicyCommandTest {
  private static final String CAPPED =
      "policy: {rules: [{id: cap, tool: refund, limit: {sum: args.amount, max: 100, per: 1h}}]}";

  @TempDir Path folder;
  private Path config;

  @BeforeEach
  void writeConfig() throws IOException {
    config = Files.writeString(folder.resolve("deliberate.yaml"), CAPPED);
  }

  private void record(String... toolsAndArguments) throws IOException {
    StringBuilder run = new StringBuilder();
    for (int i = 0; i < toolsAndArguments.length; i += 2) {
      run.append(
          """
          {"decision_id":"d","run_id":"run_1","timestamp":"2026-03-02T10:00:00Z","task":"t","reasoning":"",\
          "alternatives":[],"outcome_status":"success","chosen":{"action":"a","tool":"%s","arguments":%s}}
          """
              .formatted(toolsAndArguments[i], toolsAndArguments[i + 1]));
    }
    Files.writeString(
        Files.createDirectories(folder.resolve(".deliberate/runs")).resolve("run_1.jsonl"), run);
  }

  @Test
  void checkTellsValidFromShadowedFromInvalid() throws IOException {
    assertThat(CliRun.of("policy", "check", "--config", config).out())
        .contains("1 rule, no problems");
    Files.writeString(config, "policy: {rules: [{effect: allow}, {id: late, effect: deny}]}");
    CliRun shadowed = CliRun.of("policy", "check", "--config", config);
    assertThat(shadowed.exit()).isEqualTo(1);
    assertThat(shadowed.out()).contains("\"late\" is shadowed");
    Files.writeString(config, "polcy: {}");
    assertThat(CliRun.of("policy", "check", "--config", config).exit()).isEqualTo(2);
    assertThat(CliRun.of("policy").exit()).isEqualTo(2);
  }

  @Test
  void checkFindsWhatNoCallCanHaveAndAKeyThatTheAgentWouldRefuse() throws IOException {
    Files.writeString(
        config,
        """
        policy:
          rules:
            - {effect: deny, when: "sqlKind(args.sql) in ['write', 'delete']"}
            - {effect: deny, when: "history.exists(h, 'SUCCESS' == h.status && has(h.arguments))"}
            - {effect: deny, when: "principal.name == 'x' || origin(args.to) != 'users'"}
            - {effect: deny, when: "args.lines.exists(l, l.status == 'OPEN') && principal.id == 'x'"}
        """);
    CliRun run = CliRun.of("policy", "check", "--config", config);
    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.out())
        .contains(
            ":3: in rule \"rule-1\", sqlKind never gives \"delete\"",
            "status is never \"SUCCESS\"; did you mean \"success\"?",
            "has no field \"arguments\"",
            "principal has no field \"name\"",
            "origin never gives \"users\"",
            "4 rules, 5 problems");

    Files.writeString(config, "policy: {rules: [{effect: deny, when: args.a > 1 and args.b = 2}]}");
    assertThat(CliRun.of("policy", "check", "--config", config).err()).contains("&&, ||, ! and ==");
    Files.writeString(config, "journal: {signing_key: nope.key}");
    run = CliRun.of("policy", "check", "--config", config);
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("nope.key");
  }

  @Test
  void aCaseThatPassesByARulesErrorIsPointedOutUnlessItSaysSo() throws IOException {
    Files.writeString(config, "policy: {rules: [{when: args.total > 500, effect: deny}]}");
    Path cases = folder.resolve("cases.yaml");
    String one = "- {tool: order, arguments: {order: {total: 900}}, expect: deny%s}";
    Files.writeString(cases, one.formatted(""));
    assertThat(CliRun.of("policy", "test", cases, "--config", config).err())
        .contains("passed only because", "\"total\" is missing");
    Files.writeString(cases, one.formatted(", error: true"));
    assertThat(CliRun.of("policy", "test", cases, "--config", config).err()).isEmpty();
    Files.writeString(cases, one.formatted(", error: false"));
    assertThat(CliRun.of("policy", "test", cases, "--config", config).out())
        .contains("expected deny, got deny by rule-1 on an error", "1 failed");
  }

  @Test
  void simulatePointsOutARuleThatMisspellsARecordedTool() throws IOException {
    record("Refund", "{\"amount\":600}");
    assertThat(CliRun.of("policy", "simulate", "--config", config).err())
        .contains("rule \"cap\" names the tool \"refund\", and so does not cover \"Refund\"");
  }

  @Test
  void checkWarnsOfAHiddenDenialAndWithEvalOfANameThatAConditionMisspells() throws IOException {
    Files.writeString(
        config,
        """
        policy:
          rules:
            - {id: ask, tool: send, when: args.bulk, effect: require_approval}
            - {id: leak, tool: send, when: "history.exists(h, h.tool == 'query_customers')", effect: deny}
        """);
    String misspelt =
        "names the tool \"query_customers\", and so does not cover \"queryCustomers\"";
    String line = "{\"tool\":\"other\",\"history\":[{\"tool\":\"queryCustomers\"}]}\n";
    assertThat(CliRun.withInput(line + line, "policy", "eval", "--config", config).err())
        .containsOnlyOnce(misspelt);
    record("queryCustomers", "{}");
    CliRun check = CliRun.of("policy", "check", "--config", config);
    assertThat(check.out())
        .contains(
            ":4: rule \"leak\" can be hidden by the hold \"ask\"", misspelt, "2 rules, 2 warnings");
    assertThat(check.exit()).isZero();
  }

  @Test
  void evalTestAndSimulateKnowTheAgentAndTheServersName() throws IOException {
    Files.writeString(
        config,
        "policy: {rules: [{id: r, tool: void-invoice, when: agent == 'clerk', effect: deny}]}");
    String call = "{\"tool\":\"void_invoice\",\"server_name\":\"void-invoice\"%s}\n";
    CliRun eval =
        CliRun.withInput(
            call.formatted(",\"agent\":\"clerk\"") + call.formatted(""),
            "policy",
            "eval",
            "--config",
            config);
    assertThat(eval.out().lines().map(line -> line.split("\"", -1)[3]))
        .containsExactly("deny", "allow");
    Path cases =
        Files.writeString(
            folder.resolve("cases.yaml"),
            "- {tool: void_invoice, server_name: void-invoice, agent: clerk, expect: deny}");
    assertThat(CliRun.of("policy", "test", cases, "--config", config).exit()).isZero();

    record("void_invoice", "{},\"server_name\":\"void-invoice\"");
    Path run = folder.resolve(".deliberate/runs/run_1.jsonl");
    Files.writeString(
        run, Files.readString(run).replace("\"task\"", "\"agent\":\"clerk\",\"task\""));
    CliRun simulate = CliRun.of("policy", "simulate", "--config", config);
    assertThat(simulate.out()).contains("allow -> deny by r");
    assertThat(eval.err() + simulate.err()).isEmpty();
  }

  @Test
  void evalAnswersEveryLineAndJudgesLimitsFromTheHistory() {
    String call =
        "{\"tool\":\"refund\",\"arguments\":{\"amount\":60},\"now\":\"2026-03-02T10:00:00Z\",\"history\":[%s]}\r\n";
    String earlier = "{\"tool\":\"refund\",\"args\":{\"amount\":60}%s}";
    CliRun run =
        CliRun.withInput(
            "\uFEFF"
                + call.formatted("")
                + "\n{oops\n"
                + call.formatted(earlier.formatted(""))
                + call.formatted(earlier.formatted(",\"status\":\"blocked\""))
                + call.formatted(earlier.formatted(",\"timestamp\":\"2026-03-02T10:00:00+0200\"")),
            "policy",
            "eval",
            "--explain",
            "--config",
            config);
    assertThat(run.out().lines().map(line -> line.split("\"", -1)[3]))
        .containsExactly("allow", "deny", "deny", "allow", "allow");
    assertThat(run.out()).contains("cap would stand at 120 of 100");
    assertThat(run.err()).contains("stdin:3:");
    assertThat(run.exit()).isEqualTo(2);
    assertThat(folder.resolve(".deliberate")).doesNotExist();
  }

  @Test
  void evalCountsLinesAlikeWhateverEndsThem() {
    for (String end : List.of("\n", "\r\n", "\r")) {
      String input = String.join(end, "{\"tool\":\"a\"}", "", "{oops", "{\"tool\":\"b\"}");
      CliRun run = CliRun.withInput(input, "policy", "eval", "--config", config);
      assertThat(run.out().lines().map(line -> line.split("\"", -1)[3]))
          .containsExactly("allow", "deny", "allow");
      assertThat(run.err()).contains("stdin:3:");
    }
  }

  @Test
  void theManualsCasesPassItsPolicyAndFailAnother() throws IOException {
    String page =
        Files.readString(Path.of(System.getProperty("deliberate.root"), "docs/policies.md"));
    List<String> examples =
        Pattern.compile("(?s)```yaml\n(.*?)```")
            .matcher(page)
            .results()
            .map(match -> match.group(1))
            .toList();
    Path cases = Files.writeString(folder.resolve("cases.yaml"), examples.get(examples.size() - 1));
    CliRun failing = CliRun.of("policy", "test", cases, "--config", config);
    assertThat(failing.exit()).isEqualTo(1);
    assertThat(failing.out())
        .contains("cases.yaml:2: a refund needs a look-up: expected deny by look-first, got allow");
    Files.writeString(config, examples.get(0));
    assertThat(CliRun.of("policy", "test", cases, "--config", config).out())
        .isEqualToIgnoringNewLines("2 passed, 0 failed");
  }

  @Test
  void simulateListsChangedVerdictsAndOwnsUpToRedaction() throws IOException {
    record(
        "refund",
        "{\"amount\":60}",
        "refund",
        "{\"amount\":60,\"card\":\"[REDACTED]\"}",
        "refund",
        "{\"amount\":40}");
    CliRun run = CliRun.of("policy", "simulate", "--config", config);
    assertThat(run.out())
        .contains(
            "run_1:2  refund  allow -> deny by cap", "redacted arguments", "1 of 3 recorded calls");
    assertThat(
            CliRun.of(
                    "policy", "simulate", config.resolveSibling(".deliberate"), "--config", config)
                .out())
        .isEqualTo(run.out());
  }

  @Test
  void initDraftsAValidConfigAndOverwritesNothing() throws IOException {
    record(
        "getOrder", "{}", "refund", "{\"amount\":60.5}", "delete_user", "{}", "*\\nmode: x", "{}");
    Path draft = folder.resolve("draft.yaml");
    assertThat(CliRun.of("policy", "init", "--out", draft, "--config", config).exit()).isZero();
    assertThat(draft)
        .content()
        .contains("\"getOrder\": {kind: read", "args.amount > 0", "confirm-delete_user")
        .doesNotContain("mode: x");
    assertThat(CliRun.of("policy", "check", "--config", draft).exit()).isZero();
    assertThat(CliRun.of("policy", "init", "--out", config, "--config", config).exit())
        .isEqualTo(2);
    assertThat(config).hasContent(CAPPED);
  }
}
