package example.loops;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  private static final String TASK = "Refund 90 on A-1 and 900 on A-2";

  private Jvm jvm;

  @BeforeEach
  void useTheExamplesConfig(@TempDir Path folder) throws IOException {
    jvm =
        Jvm.in(folder).config(Files.readString(Jvm.ROOT.resolve("examples/loops/deliberate.yaml")));
  }

  @Test
  void theOpenAiLoopRunsTheSmallRefundAndHoldsTheLargeOne() {
    assertThat(chat(OpenAiLoop.class)).containsExactly("Refunded 90.0 on A-1", "done");
    assertThat(forks("/tool_call_id", "/outcome_status", "/reasoning"))
        .containsExactly("c1 success Broken", "c2 blocked Broken");
  }

  @Test
  void theGraphResumesItsHeldCallFromACheckpointAndRunsItOnce() {
    assertThat(chat(GraphResume.class))
        .filteredOn(line -> !line.startsWith("Approved "))
        .containsExactly("Refunded 90.0 on A-1", "done", "Refunded 900.0 on A-2", "done");
    assertThat(forks("/tool_call_id", "/outcome_status", "/human_approval/state", "/reasoning"))
        .containsExactly(
            "c1 success - Broken", "c2 blocked pending Broken", "c2 success approved Broken");
    assertThat(forks("/task", "/conversation_id")).containsOnly(TASK + " ticket-17");
  }

  @Test
  void theAttachedAgentGuardsAMethod() {
    jvm.agents().classPath(Jvm.JAR + File.pathSeparator + System.getProperty("java.class.path"));

    assertThat(jvm.run(Attached.class).ok().out())
        .contains("Refunded 90.0 on A-1", "Refunds over 500 need a person")
        .doesNotContain("Refunded 900.0");
    assertThat(forks("/outcome_status")).containsExactly("success", "blocked");
  }

  private List<String> chat(Class<?> example) {
    try (ScriptedModel model = new ScriptedModel()) {
      model.script(TASK, List.of(Turn.of(refund("c1", "A-1", 90), refund("c2", "A-2", 900))));
      jvm.environment("OPENAI_BASE_URL", model.url()).environment("OPENAI_API_KEY", "none");
      return jvm.run(example, TASK).ok().out().lines().toList();
    }
  }

  private List<String> forks(String... pointers) {
    return Records.show(jvm.records().forks(), pointers);
  }

  private static Call refund(String id, String order, int amount) {
    return new Call(
        id,
        "refund",
        "{\"_deliberation\":{\"reasoning\":\"Broken\"},\"order\":\"%s\",\"amount\":%d}"
            .formatted(order, amount));
  }
}
