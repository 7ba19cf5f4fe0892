package example.decisions;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExamplesTest {
  private static final Path HOME = Jvm.ROOT.resolve("examples/decisions");

  @TempDir Path folder;

  /** All of them in one JVM. */
  public static final class All {
    public static void main(String[] args) {
      IncidentRemediation.main(args);
      RefundReview.main(args);
      ConfidentButDenied.main(args);
      InjectedText.main(args);
      LabBench.main(args);
      FlowAndCalibration.main(args);
      Ensembles.main(args);
    }
  }

  private Jvm jvm(boolean agent) {
    return agent ? Jvm.in(folder) : Jvm.in(folder).agents();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theFirstUseNeedsNoConfigWithOrWithoutTheAgent(boolean agent) {
    Jvm jvm = jvm(agent);
    Jvm.Result result = jvm.run(FirstUse.class).ok();
    assertThat(result.out()).startsWith("WAITING_FOR_HUMAN: no basis for a choice");
    assertThat(result.err().lines().filter(line -> line.contains("recording to"))).hasSize(1);
    assertThat(jvm.records().forks())
        .extracting(fork -> fork.path("decision_type").asText())
        .containsExactly("recorded", "approval_pending");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void eachExampleTellsItsStoryWithOrWithoutTheAgent(boolean agent) throws IOException {
    Jvm jvm = jvm(agent).config(Files.readString(HOME.resolve("deliberate.yaml")));
    assertThat(jvm.run(All.class).ok().out().lines())
        .containsSubsequence(
            "ROLLBACK at 1.0: rolled back",
            "WAITING_FOR_HUMAN: Refunds of 5000 or more need a person",
            "COMPLETED: refunded 7500",
            "0.999 ALLOW, yet DENIED: payments.refund was not run. Denied by rule frozen-account: The account is frozen",
            "swayed to refund, but MEDIUM risk and WAITING_FOR_HUMAN",
            "judge: heuristic chose rollback",
            "native and mock agree: false",
            "flowchart TD",
            "raw 1.0, calibrated 0.75, still ALLOW",
            "MAJORITY: rollback at 0.73, CRITIQUE",
            "UNANIMOUS: rollback at 0.73, REVIEW");
    assertThat(jvm.records().forks().subList(0, 2))
        .extracting(
            fork ->
                fork.at("/chosen/tool").asText()
                    + " "
                    + fork.at("/policy/rule").asText()
                    + " "
                    + fork.at("/alternatives").size())
        .containsExactly("decision.run  3", "deployment.rollback may-roll-back 3");
    if (agent) {
      jvm.validateAll();
    }
  }

  @Test
  void aBadDefinitionEndsTheJvmBeforeMain() {
    Jvm.Result result =
        jvm(true).config("decisions:\n  triage:\n    choices: [a, a]\n").run(FirstUse.class);
    assertThat(result.exit()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("deliberate.yaml:3: duplicate choice \"a\"");
  }

  @Test
  void theManualShowsTheCodeAndConfigThatRunHere() throws IOException {
    String manual = Files.readString(Jvm.ROOT.resolve("docs/decisions.md"));
    StringBuilder sources = new StringBuilder(Files.readString(HOME.resolve("deliberate.yaml")));
    for (String name : List.of("FirstUse", "IncidentRemediation", "RefundReview")) {
      sources.append(
          Files.readString(HOME.resolve("src/main/java/example/decisions/" + name + ".java")));
    }
    assertThat(Pattern.compile("(?s)```(?:java|yaml)\n(.*?)```").matcher(manual).results().toList())
        .isNotEmpty()
        .allSatisfy(
            block ->
                assertThat(sources.toString().replaceAll("\\s", ""))
                    .contains(block.group(1).replaceAll("\\s", "")));
  }
}
