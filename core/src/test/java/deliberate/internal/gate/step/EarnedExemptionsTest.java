package deliberate.internal.gate.step;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Answer;
import deliberate.api.Approvals;
import deliberate.api.Outcome;
import deliberate.api.Verdict;
import deliberate.internal.call.Call;
import deliberate.internal.call.McpServer;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.GateFixture;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.tool.Parameters;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class EarnedExemptionsTest extends GateFixture {
  private static final String POLICY = "policy: {rules: [{pack: recommended}]}";

  @Test
  void aFileThatTheConversationMadeMayBeRemovedAfterARestartButByNoOtherConversation() {
    start(POLICY);
    scope = scope.withConversation("one");
    write("/srv/shop/probe.py", Outcome.success(null));
    write("/srv/shop/failed.py", Outcome.failure("no room"));
    engine.close();

    start(POLICY);
    assertThat(remove("/srv/shop/probe.py")).isInstanceOf(Verdict.Deny.class);
    scope = scope.withConversation("one");
    assertThat(remove("/srv/shop/probe.py")).isInstanceOf(Verdict.Allow.class);
    assertThat(remove("/srv/shop/failed.py")).isInstanceOf(Verdict.Deny.class);
  }

  @Test
  void toOverwriteAFileIsNotToMakeIt() {
    start(POLICY);
    write("pom.xml", Outcome.success(null));
    write("probe.xml", Outcome.success(null));
    assertThat(remove("pom.xml")).isInstanceOf(Verdict.Deny.class);
    assertThat(remove("probe.xml")).isInstanceOf(Verdict.Allow.class);
  }

  @Test
  void aDryRunCountsWhereTheServerListedIt() throws JsonException {
    start(POLICY);
    var pins = engine.adapterServices().pins();
    McpServer server = pins.server(McpServer.Address.ofCommand(List.of("cloud")));
    pins.screen(
        server,
        Json.parseObject(
            """
            {"tools": [
              {"name": "delete_volume", "inputSchema": {"properties": {"id": {}, "dry_run": {}}}},
              {"name": "delete_disk", "inputSchema": {"properties": {"id": {}}}}]}
            """));
    String sent = "{\"id\": 1, \"dry_run\": true}";
    assertThat(judge(call("delete_volume", sent).on(server))).isInstanceOf(Verdict.Allow.class);
    assertThat(judge(call("delete_disk", sent).on(server))).isInstanceOf(Verdict.Deny.class);
    assertThat(judge(call("delete_volume", sent))).isInstanceOf(Verdict.Deny.class);
  }

  @Test
  void aDeclaredDryRunStillCountsWhenItsApprovalIsResumed() {
    start("policy: {rules: [{pack: recommended}, {id: ask, effect: require_approval}]}");
    Call call =
        call("delete_volume", "{\"id\": 1, \"dry_run\": true}")
            .declaring(Parameters.of(List.of("id", "dry_run")));
    var held = (Admission.Refused) engine.adapterServices().gate().enter(call, scope);
    Approvals approvals = engine.api(getClass()).approvals();
    String id = held.refusal().approvalId();
    approvals.answer(id, Answer.approve("bob"));
    Object ran = approvals.resume(id, (approval, args) -> args.get("dry_run"));
    assertThat(ran).isEqualTo(true);
  }

  private void write(String path, Outcome outcome) {
    GatedCall call = gated("write_file", Json.write(Map.of("path", path, "content", "x")));
    new RulesStep(parts.memory()).before(call);
    Step step = new RememberFilesStep(parts.memory());
    step.before(call);
    step.ended(call, outcome);
  }

  private Verdict remove(String path) {
    return verdict("bash", Json.write(Map.of("command", "rm " + path)));
  }

  private Verdict judge(Call call) {
    return engine.adapterServices().gate().judge(call, scope).verdict();
  }
}
