package deliberate.internal.gate.step;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.internal.gate.GateFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class DeliberationStepTest extends GateFixture {
  private final Step step = new DeliberationStep();

  @Test
  void strictCaptureRefusesACoveredCallWithNoReasonsUnlessItWasApproved() {
    start("capture: {mode: strict, tools: pay}");

    assertThat(step.before(gated("pay", "{}")).kind())
        .isEqualTo(Refusal.Kind.DELIBERATION_REQUIRED);
    assertThat(step.before(gated("pay", "{\"_deliberation\":{\"reasoning\":\"Due\"}}"))).isNull();
    assertThat(step.before(gated("look", "{}"))).isNull();
    assertThat(
            step.before(gated(call("pay", "{}"), EntryTerms.of(EntryTerms.Kind.RESUMED, "apr_1"))))
        .isNull();
  }

  @Test
  void bestEffortMarksTheRecordAndLetsTheCallGoOn() throws IOException {
    start("capture: {mode: best-effort}");
    GatedCall call = gated("pay", "{}");

    assertThat(step.before(call)).isNull();
    scope.run().log().record(call.fork(), Outcome.success(null));
    assertThat(lines().get(0))
        .contains("untracked_execution", "\"deliberated_before_execution\":false");
  }
}
