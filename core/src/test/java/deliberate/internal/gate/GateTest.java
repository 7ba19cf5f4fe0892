package deliberate.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Answer;
import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.api.Registration;
import deliberate.api.Rule;
import deliberate.internal.call.ToolResult;
import deliberate.internal.gate.step.GatedCall;
import deliberate.internal.gate.step.Refusals;
import deliberate.internal.gate.step.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class GateTest extends GateFixture {
  private final List<String> seen = new ArrayList<>();

  /** Notes each side that it is asked, and refuses the tool of its own name. */
  private final class Noting implements Step {
    private final String name;

    Noting(String name) {
      this.name = name;
    }

    @Override
    public Refusal before(GatedCall call) {
      seen.add("before " + name);
      return call.tool().equals(name) ? Refusals.because(name, "no") : null;
    }

    @Override
    public Refusal refused(GatedCall call, Refusal refusal) {
      seen.add("refused " + name);
      return refusal;
    }

    @Override
    public ToolResult after(GatedCall call, ToolResult result) {
      return ToolResult.success(result.text() + " " + name);
    }

    @Override
    public void ended(GatedCall call, Outcome outcome) {
      seen.add(name + " " + outcome.status());
    }
  }

  private static final class Faulty implements Step {
    @Override
    public Refusal before(GatedCall call) {
      if (call.tool().equals("early")) {
        throw new IllegalStateException("a bug");
      }
      if (call.tool().equals("unusable")) {
        throw new NoClassDefFoundError("Could not initialize class Rows");
      }
      return null;
    }

    @Override
    public ToolResult after(GatedCall call, ToolResult result) {
      throw new OutOfMemoryError("a large result");
    }
  }

  @Test
  void aCallGoesDownTheListAndItsResultComesBackUp() {
    start("");
    AdmittedCall admitted =
        gate(new Noting("a"), new Noting("b")).enter(call("look", "{}"), scope).orThrow();

    assertThat(admitted.<String, RuntimeException>run(() -> "result")).isEqualTo("result b a");
    assertThat(admitted.replacementFor(ToolResult.failure("a second one"))).isNull();
    assertThat(seen).containsExactly("before a", "before b", "b SUCCESS", "a SUCCESS");
  }

  @Test
  void aRefusalStopsTheCallThereAndEveryStepHearsOfIt() {
    start("");
    assertThat(gate(new Noting("a"), new Noting("b")).enter(call("a", "{}"), scope))
        .isInstanceOf(Admission.Refused.class);
    assertThat(seen)
        .containsExactly("before a", "refused b", "refused a", "b BLOCKED", "a BLOCKED");
  }

  @Test
  void aToolThatFailedStaysAFailureWhateverReplacesItsError() {
    start("");
    AdmittedCall admitted = gate(new Noting("a")).enter(call("look", "{}"), scope).orThrow();

    assertThatThrownBy(
            () ->
                admitted.run(
                    () -> {
                      throw new IOException("gone");
                    }))
        .hasMessage("java.io.IOException: gone a")
        .hasNoCause();
    assertThat(seen).endsWith("a FAILURE");
  }

  @Test
  void aFaultBeforeTheToolStopsItOnlyIfSomethingIsEnforcedOrHalted() {
    start("");
    Gate gate = gate(new Faulty());
    assertThat(gate.enter(call("early", "{}"), scope)).isInstanceOf(AdmittedCall.class);

    try (Registration unused = engine.policy().addRule(Rule.deny("never", "No", call -> false))) {
      assertThatThrownBy(gate.enter(call("early", "{}"), scope)::orThrow)
          .hasMessageContaining("a bug");
    }
    assertThat(gate.enter(call("early", "{}"), scope)).isInstanceOf(AdmittedCall.class);

    engine.store().halts().halt("ops", false, null);
    assertThat(gate.enter(call("early", "{}"), scope)).isInstanceOf(Admission.Refused.class);
  }

  @Test
  void aRefusalForAClassThatAFullHeapLeftUnusableNamesTheRemedy() {
    start("policy: {default: deny}");

    assertThatThrownBy(gate(new Faulty()).enter(call("unusable", "{}"), scope)::orThrow)
        .hasMessageContaining("Could not initialize class Rows; restart this process");
  }

  @Test
  void aFaultAfterTheToolCostsNeitherTheResultNorTheOtherSteps() {
    start("");
    AdmittedCall admitted =
        gate(new Noting("a"), new Faulty()).enter(call("look", "{}"), scope).orThrow();

    assertThat(admitted.<String, RuntimeException>run(() -> "result")).isEqualTo("result a");
    assertThat(warnings).singleElement().asString().contains("look was called", "a large result");
  }

  @Test
  void aCallEndsUnderThePolicyThatItBeganWithAndEachRecordNamesItsOwn() throws IOException {
    start("policy: {rules: [{id: ask, tool: pay, effect: require_approval}]}");
    String first = engine.policy().get().text().digest();
    engine
        .api(getClass())
        .approvals()
        .onHold(
            held -> {
              engine
                  .policy()
                  .swap(config("policy: {rules: [{id: never, tool: pay, effect: deny}]}"));
              return Optional.of(Answer.approve("ops"));
            });
    Gate gate = engine.adapterServices().gate();

    gate.enter(call("pay", "{}"), scope).orThrow().run(() -> "paid");
    assertThatThrownBy(gate.enter(call("pay", "{}"), scope)::orThrow)
        .hasMessageContaining("rule never");

    String second = engine.policy().get().text().digest();
    assertThat(lines())
        .map(line -> line.replaceFirst(".*\"digest\":\"(\\w+).*", "$1"))
        .containsExactly(first, first, second);
    Path kept = engine.config().dir().resolve("policies");
    assertThat(kept.resolve(first + ".json")).content().contains("ask");
    assertThat(kept.resolve(second + ".json")).content().contains("never");
  }

  @Test
  void rulesAddedInJavaOutliveASwap() {
    start("");
    engine.policy().addRule(Rule.deny("mine", "No", call -> true));
    engine.policy().swap(config("capture: {mode: strict}"));

    assertThat(verdict("pay", "{}").rule()).isEqualTo("mine");
    assertThat(engine.adapterServices().capture().isStrict()).isTrue();
  }
}
