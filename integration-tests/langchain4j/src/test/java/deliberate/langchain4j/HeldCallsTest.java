package deliberate.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.Cases;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.Records;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import host.langchain4j.ShopHost;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeldCallsTest {
  private static final String MESSAGE = "concurrent/held";

  @Test
  void callsHeldInOneTurnAndAnsweredInTheOtherOrderEachGetTheirOwnResultOnce(@TempDir Path folder)
      throws InterruptedException {
    Jvm jvm = Jvm.in(folder).config(Cases.POLICY + "approvals: {wait: 10m}");
    try (ScriptedModel model = new ScriptedModel()) {
      model.script(
          MESSAGE, List.of(Turn.of(refund("first", 900), refund("small", 9), refund("last", 800))));
      try (Jvm.Running host = jvm.start(ShopHost.class, model.url(), MESSAGE)) {
        Map<String, String> held = new HashMap<>();
        while (held.size() < 2 && host.process().isAlive()) {
          for (String line : jvm.cli("approvals", "list", "--json").ok().out().lines().toList()) {
            JsonNode approval = ScriptedModel.parse(line);
            held.put(approval.at("/arguments/order").asText(), approval.get("id").asText());
          }
        }
        assertThat(held).containsOnlyKeys("first", "last");

        jvm.cli("approvals", "approve", held.get("last"), "--as", "bob").ok();
        host.awaitOutput("RAN refunded last");
        jvm.cli("approvals", "reject", held.get("first"), "--as", "eve", "--reason", "Paid").ok();

        assertThat(host.await().ok().out().lines().filter(line -> line.startsWith("RAN ")))
            .containsExactly("RAN refunded small 9.0", "RAN refunded last 800.0");
        assertThat(model.toolResults(MESSAGE))
            .satisfiesExactly(
                first -> assertThat(first).contains(held.get("first"), "rejected by eve: Paid"),
                small -> assertThat(small).isEqualTo("refunded small 9.0"),
                last -> assertThat(last).isEqualTo("refunded last 800.0"));
      }
    }
    assertThat(
            Records.show(
                jvm.records().forksOf(MESSAGE),
                "/tool_call_id",
                "/outcome_status",
                "/human_approval/state",
                "/human_approval/approver"))
        .containsExactlyInAnyOrder(
            "first blocked pending -",
            "last blocked pending -",
            "small success - -",
            "last success approved bob",
            "first blocked rejected eve");
  }

  private static Call refund(String order, int amount) {
    return new Call(order, "refund", "{\"order\":\"" + order + "\",\"amount\":" + amount + "}");
  }
}
