package deliberate.internal.gate.step;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Refusal;
import deliberate.internal.gate.GateFixture;
import org.junit.jupiter.api.Test;

class HaltStepTest extends GateFixture {
  @Test
  void aHaltRefusesEveryCallEvenInObserveModeUntilItIsLifted() {
    start("mode: observe");
    Step step = new HaltStep(parts.haltSwitch());
    assertThat(step.before(gated("look", "{}"))).isNull();

    engine.store().halts().halt("ops", false, "incident");
    Refusal refusal = step.before(gated("look", "{}"));
    assertThat(refusal.rule()).isEqualTo("halt");
    assertThat(refusal.message()).contains("halted by ops: incident");

    engine.store().halts().unhalt("ops", false, null);
    assertThat(step.before(gated("look", "{}"))).isNull();
  }
}
