package deliberate.internal.gate.step;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Refusal;
import deliberate.internal.gate.GateFixture;
import deliberate.internal.halt.HaltScope;
import deliberate.internal.halt.HaltSwitch;
import deliberate.internal.store.FileStore;
import java.nio.file.Path;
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

  @Test
  void aProcessThatStartsInAnOutageGoesByTheNarrowHaltsLastSeenOnItsDisk() {
    start("");
    engine.store().halts().turnOn(new HaltScope(null, "wipe", null), "ops", false, null);
    Path dir = engine.config().dir();
    var view =
        new HaltSwitch(
            new FileStore(dir.resolve("elsewhere"), false),
            new FileStore(dir.resolve("last-known"), false),
            null,
            parts.warnings(),
            System::nanoTime);

    view.recall();

    assertThat(HaltStep.narrowHaltOf(view, call("wipe", "{}"), scope)).isNotNull();
    assertThat(HaltStep.narrowHaltOf(view, call("look", "{}"), scope)).isNull();
  }
}
