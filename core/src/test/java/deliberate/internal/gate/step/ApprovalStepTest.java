package deliberate.internal.gate.step;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Refusal;
import deliberate.internal.gate.GateFixture;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class ApprovalStepTest extends GateFixture {
  private static final String LIMIT =
      "policy: {rules: [{id: cap, effect: deny, limit: {max: 1, per: 1h}}]}";

  @Test
  void aHeldCallRunsOnceOnItsYes() {
    start("policy: {rules: [{id: ask, tool: pay, effect: require_approval}]}");
    String id = ask(gated("pay", "{}")).approvalId();
    assertThat(ask(gated("pay", "{}")).approvalId()).isEqualTo(id);
    parts.inbox().answer(id, Answer.approve("ops"));

    GatedCall retry = gated("pay", "{}");
    assertThat(ask(retry)).isNull();
    assertThat(retry.approval().state()).isEqualTo(Approval.State.USED);
    assertThat(ask(gated("pay", "{}")).approvalId()).isNotNull().isNotEqualTo(id);
  }

  @Test
  void aYesToAPacksHoldDoesNotOutrankALaterDenialOrAssignee() {
    String rules = "policy: {rules: [{pack: recommended}, {id: later, tool: shell, %s}]}";
    String read = "{\"command\": \"cat ~/.ssh/id_rsa\"}";
    start(rules.formatted("effect: allow"));
    String id = ask(gated("shell", read)).approvalId();
    parts.inbox().answer(id, Answer.approve("ops"));

    engine.policy().swap(config(rules.formatted("effect: deny")));
    GatedCall resumed = gated(call("shell", read), EntryTerms.of(EntryTerms.Kind.RESUMED, id));
    assertThat(new RulesStep(parts.memory()).before(resumed).rule()).isEqualTo("later");

    engine.policy().swap(config(rules.formatted("effect: require_approval, assignee: sec")));
    String anew = ask(gated("shell", read)).approvalId();
    assertThat(parts.inbox().find(id).state()).isEqualTo(Approval.State.VOIDED);
    assertThat(parts.inbox().find(anew).request().hold().assignee()).isEqualTo("sec");
    parts.inbox().answer(anew, Answer.approve("sec"));
    assertThat(ask(gated("shell", read))).isNull();
  }

  @Test
  void aCallPastItsLimitIsRefused() {
    start(LIMIT);
    assertThat(ask(gated("pay", "{}"))).isNull();
    assertThat(ask(gated("pay", "{}")).rule()).isEqualTo("cap");
  }

  @Test
  void aStoreThatIsOutRefusesTheCallOnlyIfItsLimitIsEnforced() throws IOException {
    start(LIMIT);
    Files.createFile(Files.createDirectories(engine.config().dir()).resolve("store"));
    assertThat(ask(gated("pay", "{}")).message()).contains("was not run, because", "store");

    engine.policy().swap(config("mode: observe\n" + LIMIT));
    assertThat(ask(gated("pay", "{}"))).isNull();
    assertThat(warnings).anyMatch(line -> line.contains("an observed limit missed a call"));
  }

  private Refusal ask(GatedCall call) {
    assertThat(new RulesStep(parts.memory()).before(call)).isNull();
    return parts.approvals().before(call);
  }
}
