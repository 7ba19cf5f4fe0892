package deliberate.internal.gate.step;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Rule;
import deliberate.api.Verdict;
import deliberate.internal.call.Call;
import deliberate.internal.gate.GateFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RulesStepTest extends GateFixture {
  private static final String RULES =
      """
      policy:
        rules:
          - {id: no-wipes, tool: wipe, effect: deny, reason: Never}
          - {id: ask, tool: pay, effect: require_approval}
      """;

  @Test
  void aDenialIsRefusedAndAHoldIsLeftToTheNextStep() {
    start(RULES);
    Step step = new RulesStep(parts.memory());
    GatedCall held = gated("pay", "{}");

    assertThat(step.before(gated("wipe", "{}")).message())
        .isEqualTo("wipe was not run. Denied by rule no-wipes: Never");
    assertThat(step.before(held)).isNull();
    assertThat(held.judgement().verdict()).isInstanceOf(Verdict.Hold.class);
  }

  @Test
  void observeModeOnlyNotesADenialButACapabilityStillNeedsARuleInItsName() {
    start("mode: observe\n" + RULES);
    Step step = new RulesStep(parts.memory());
    GatedCall denied = gated("wipe", "{}");
    EntryTerms capability = EntryTerms.of(EntryTerms.Kind.CAPABILITY, null);

    assertThat(step.before(denied)).isNull();
    assertThat(denied.judgement().verdict().rule()).isEqualTo("no-wipes");
    assertThat(step.before(gated(call("pay", "{}"), capability))).isNull();
    assertThat(step.before(gated(call("wipe", "{}"), capability)).rule()).isEqualTo("no-wipes");
    assertThat(step.before(gated(call("other", "{}"), capability)).rule()).isEqualTo("capability");

    engine.api(getClass()).addRule(Rule.deny("java", "No", input -> input.tool().equals("other")));
    assertThat(step.before(gated(call("other", "{}"), capability)).rule()).isEqualTo("java");
  }

  @Test
  void aRenamedToolIsRecordedRememberedAndJudgedInJavaUnderBothNames() throws IOException {
    String yaml =
        "policy: {rules: [{id: leak, tool: send, when: \"history.exists(h, h.tool == 'read')\", effect: deny}]}";
    start(yaml);
    scope.run().setConversation("c");
    Call read = call("alt_1_read", "{}").withServerName("read");
    engine.adapterServices().gate().enter(read, scope).orThrow().run(() -> "done");
    assertThat(lines()).anyMatch(line -> line.contains("\"server_name\":\"read\""));

    engine.close();
    start(yaml);
    scope.run().setConversation("c");
    assertThat(verdict("send", "{}").rule()).isEqualTo("leak");
    engine.api(getClass()).addRule(Rule.deny("java", "No", input -> input.tool().equals("read")));
    assertThat(engine.adapterServices().gate().judge(read, scope).verdict().rule())
        .isEqualTo("java");
  }
}
