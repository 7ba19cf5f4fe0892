package example.refund;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoryTest {
  private static final String MESSAGE = "Order A-1 arrived broken. Refund the 900 euros.";

  @Test
  void theCustomerLeavesAPersonApprovesTheRefundRunsAndTheCustomerIsTold(@TempDir Path folder)
      throws Exception {
    Path config = Jvm.ROOT.resolve("examples/approved-refund/deliberate.yaml");
    Jvm jvm = Jvm.in(folder).config(Files.readString(config));
    String id;
    try (ScriptedModel model = new ScriptedModel()) {
      var refund = new ScriptedModel.Call("c1", "refund", "{\"order\":\"A-1\",\"amount\":\"900\"}");
      model.script(MESSAGE, List.of(ScriptedModel.Turn.of(refund)));
      jvm.environment("OPENAI_BASE_URL", model.url())
          .environment("OPENAI_API_KEY", "unused")
          .environment("OPENAI_MODEL", ScriptedModel.NAME);

      assertThat(jvm.run(Chat.class, "customer-7", MESSAGE).ok().out()).doesNotContain("[bank]");

      id =
          ScriptedModel.parse(jvm.cli("approvals", "list", "--json").ok().out()).get("id").asText();
      assertThat(model.toolResults(MESSAGE)).singleElement().asString().contains(id, "pending");
    }

    jvm.cli("approvals", "approve", id, "--as", "finance-lead").ok();

    try (Jvm.Running worker = jvm.start(Worker.class)) {
      worker.awaitOutput("[to customer-7] Refunded 900.0 on order A-1");
      worker.process().destroy();
      assertThat(worker.await().out()).containsOnlyOnce("[bank] paid 900.0 on A-1");
    }
    var forks = jvm.records().forks();
    assertThat(Records.show(forks, "/outcome_status", "/human_approval/approver", "/principal/id"))
        .containsExactly("blocked - customer-7", "success finance-lead customer-7");
    assertThat(forks.get(1).get("parent_decision_id")).isEqualTo(forks.get(0).get("decision_id"));
    jvm.validateAll();
  }
}
