package deliberate.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecisionCommandTest {
  private static final Path EXAMPLE =
      Path.of(System.getProperty("deliberate.root"), "examples/decisions");
  private static final String INCIDENT = "--name incident-remediation --state STATE";

  @TempDir Path folder;

  @BeforeEach
  void copyTheExample() throws Exception {
    for (String file : List.of("deliberate.yaml", "incident.json")) {
      Files.copy(EXAMPLE.resolve(file), folder.resolve(file));
    }
  }

  private CliRun cli(String words) {
    List<Object> args = new ArrayList<>();
    for (String word : words.split(" ", -1)) {
      args.add(word.equals("STATE") ? folder.resolve("incident.json") : word);
    }
    args.addAll(List.of("--config", folder.resolve("deliberate.yaml")));
    return CliRun.of(args.toArray());
  }

  private Map<String, Object> json(String words) throws Exception {
    CliRun run = cli(words + " --json");
    assertThat(run.exit()).as(run.err()).isZero();
    return Json.parseObject(run.out());
  }

  @Test
  void aDecisionShowsInReplayAndAnExportLikeAnyOtherFork() throws Exception {
    Map<String, Object> result = json("decision run " + INCIDENT);
    assertThat(result).containsEntry("decision", "rollback").containsEntry("status", "COMPLETED");
    Path run;
    try (Stream<Path> runs = Files.list(folder.resolve(".deliberate/runs"))) {
      run = runs.findFirst().orElseThrow();
    }
    assertThat(cli("validate " + run).exit()).isZero();
    assertThat(cli("replay --fork 1 " + run).out())
        .contains("rollback", "escalate", "scored 0.0 against 1.0", "heuristic");
    Path pack = folder.resolve("pack");
    assertThat(cli("export --out " + pack).exit()).isZero();
    assertThat(cli("verify " + pack).exit()).isZero();
    assertThat(pack.resolve("runs").resolve(run.getFileName()))
        .content()
        .contains((String) result.get("id"));
  }

  @Test
  void aWaitingDecisionIsInTheInboxAndIsResumedOnce() throws Exception {
    String id = (String) json("decision run --risk Critical " + INCIDENT).get("id");
    assertThat(cli("approvals list --json").out()).contains(id);
    assertThat(cli("decision resume " + id + " --action override --decision reboot").err())
        .contains("\"reboot\" is not one of");
    assertThat(cli("decision resume " + id + " --action override --decision retry --as lead").out())
        .contains("retry  COMPLETED", "overridden by lead");
    CliRun again = cli("decision resume " + id + " --action approve");
    assertThat(again.exit()).isEqualTo(1);
    assertThat(again.err()).contains("is not pending");
    assertThat(cli("policy simulate").out()).doesNotContain("decision.review");
  }

  @Test
  void theCommandThatItSuggestsKeepsATenantAsText() {
    assertThat(cli("decision run --risk critical --tenant O'Neil&Co " + INCIDENT).out())
        .contains("--tenant 'O'\\''Neil&Co' --action approve");
  }

  @Test
  void aDenialIsAStatusAndNoFailure() throws Exception {
    assertThat(json("decision run --execute " + INCIDENT)).containsEntry("status", "DENIED");
  }

  @Test
  void compareFlowAndLabLeaveNothingBehind() throws Exception {
    assertThat(cli("decision compare --execute " + INCIDENT).out())
        .contains("native  rollback  1.0  allow", "mock    retry", "do not agree");
    assertThat(cli("decision flow --name refund").out())
        .startsWith("flowchart TD")
        .contains("payments.refund");
    assertThat(json("decision flow --name refund --risk critical"))
        .containsEntry("strategy", "human-required");
    assertThat(cli("decision lab --providers native,mock " + INCIDENT).out())
        .contains("no majority", "critic:");
    assertThat(folder.resolve(".deliberate/runs")).doesNotExist();
  }

  @Test
  void aStateFileAsWindowsSavesItGivesTheSameDecision() throws Exception {
    Path state = folder.resolve("incident.json");
    String text = Files.readString(state).replace("\n", "\r\n");
    for (byte[] saved : List.of(("\ufeff" + text).getBytes(UTF_8), text.getBytes(UTF_16))) {
      Files.write(state, saved);
      assertThat(json("decision run " + INCIDENT)).containsEntry("status", "COMPLETED");
    }
    Files.writeString(state, "{\n\"errorRate\": 0,38}");
    assertThat(cli("decision run " + INCIDENT).err())
        .contains(
            "incident.json: the state cannot be read", "line 2, column 15", "a comma in a number");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run | --name with one of: incident-remediation, refund",
        "run --choices , | there are no choices",
        "run --choices a,b,a | duplicate choice \"a\"",
        "run --name refnd | did you mean \"refund\"?",
        "run --name refund --risk huge | \"huge\" is not one of low, medium, high, critical",
        "run --name refund --provider gpt | unknown provider \"gpt\"",
        "run --name refund --state absent.json | there is no such file",
        "resume dec_1 --action override | go together",
        "resume dec_1 --action approve | there is no decision dec_1"
      })
  void badInputExitsWithTwoAndSaysWhy(String words, String message) {
    CliRun run = cli("decision " + words);
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(message);
  }

  @Test
  void policyCheckReportsABadDefinitionWithItsLine() throws Exception {
    Files.writeString(
        folder.resolve("deliberate.yaml"),
        "decisions:\n  x:\n    choices: [a, b]\n    rules: [{when: 'true', then: c}]\n");
    CliRun run = cli("policy check");
    assertThat(run.exit()).isNotZero();
    assertThat(run.err() + run.out())
        .contains("deliberate.yaml:4: the rule names an unknown choice \"c\"");
  }
}
