package deliberate.internal.gate.step;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Outcome;
import deliberate.internal.gate.GateFixture;
import org.junit.jupiter.api.Test;

class RememberCallStepTest extends GateFixture {
  @Test
  void aCallIsInTheHistoryFromItsStartAndOnlyOnceAtItsEnd() {
    start(
        """
        policy:
          rules:
            - {id: twice, when: size(history) > 1, effect: deny}
            - {id: running, when: "history.exists(c, c.status == 'unknown')", effect: deny}
            - {id: done, when: "history.exists(c, c.status == 'success')", effect: deny}
        """);
    Step step = new RememberCallStep(parts.memory());
    GatedCall call = gated("look", "{}");

    new RulesStep(parts.memory()).before(call);
    step.before(call);
    call.markAdmitted();
    assertThat(verdict("pay", "{}").rule()).isEqualTo("running");
    step.ended(call, Outcome.success(null));
    assertThat(verdict("pay", "{}").rule()).isEqualTo("done");
    step.ended(gated("refused", "{}"), Outcome.blocked("no"));
    assertThat(verdict("pay", "{}").rule()).isEqualTo("twice");
  }
}
