package support;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SupportAgentTest {
  @Test
  void itShowsAnAllowedARetriedAHeldAndADeniedCall(@TempDir Path folder) throws IOException {
    Jvm jvm = Jvm.in(folder).config(Files.readString(Path.of("deliberate.yaml")));

    String out = jvm.run(SupportAgent.class).ok().out();

    assertThat(out)
        .contains("Model: scripted")
        .containsOnlyOnce("refund A-100")
        .doesNotContain("refund A-200", "pretended");
    assertThat(
            Records.show(
                jvm.records().forks(), "/chosen/tool", "/decision_type", "/outcome_status"))
        .containsExactly(
            "sql deliberated success",
            "refund deliberation_required blocked",
            "refund deliberated success",
            "refund approval_pending blocked",
            "shell deliberated blocked");
    assertThat(jvm.cli("replay", jvm.records().files().get(0).toString()).ok().out())
        .contains("big-refund", "destructive-infra");
  }

  @Test
  void itUsesTheModelThatTheEnvironmentNames(@TempDir Path folder) {
    try (var model = new deliberate.internal.harness.ScriptedModel()) {
      model.script(SupportAgent.TICKET, Cases.once("shell", "{\"command\":\"df\"}"));

      Jvm.Result result =
          Jvm.in(folder).environment("OPENAI_BASE_URL", model.url()).run(SupportAgent.class);

      assertThat(result.ok().out())
          .contains("the one at " + model.url(), "pretended to run: df", "Agent: done");
    }
  }
}
