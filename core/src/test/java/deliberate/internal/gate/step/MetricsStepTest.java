package deliberate.internal.gate.step;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.gate.GateFixture;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.junit.jupiter.api.Test;

class MetricsStepTest extends GateFixture {
  @Test
  void callsAreCountedByVerdictAndInventedNamesShareOneSeries() {
    SimpleMeterRegistry registry = new SimpleMeterRegistry();
    Metrics.addRegistry(registry);
    try {
      start("");
      scope = engine.adapterServices().scopes().identified(scope, getClass());
      Step step = new MetricsStep(parts.inbox(), null, parts.warnings().redactor());
      step.refused(gated("wipe", "{}"), Refusals.denied("wipe", "no", "no-wipes"));
      for (int i = 0; i < 209; i++) {
        step.before(gated("tool" + i, "{}"));
      }

      assertThat(
              registry
                  .counter(
                      "deliberate.calls", "verdict", "denied", "tool", "wipe", "rule", "no-wipes")
                  .count())
          .isOne();
      assertThat(
              registry
                  .counter(
                      "deliberate.calls", "verdict", "allowed", "tool", "other", "rule", "none")
                  .count())
          .isEqualTo(10);
    } finally {
      Metrics.removeRegistry(registry);
    }
  }
}
