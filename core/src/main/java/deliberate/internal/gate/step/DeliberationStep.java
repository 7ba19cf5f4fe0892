package deliberate.internal.gate.step;

import deliberate.api.Refusal;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.DeliberationPrompts;
import deliberate.internal.journal.format.DecisionType;
import deliberate.internal.run.RunningCall;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Marks a call that came without the model's reasons, and refuses it under strict capture. */
public final class DeliberationStep implements Step {
  @Override
  public @Nullable Refusal before(GatedCall call) {
    Capture capture = call.policy().capture();
    if (call.deliberation() != null
        || !capture.covers(call.tool())
        || isExplainedByOuterCall(call)) {
      return null;
    }
    call.fork().deliberatedFirst(false);
    if (!call.policy().enforces() || !capture.isStrict() || call.terms().approvalId() != null) {
      call.fork().type(DecisionType.UNTRACKED_EXECUTION);
      return null;
    }
    call.fork().type(DecisionType.DELIBERATION_REQUIRED);
    var style = Objects.requireNonNullElse(call.call().style(), capture.style());
    String retry = DeliberationPrompts.retry(style, call.tool());
    return new Refusal(Refusal.Kind.DELIBERATION_REQUIRED, call.tool(), retry, null, null);
  }

  /** A model cannot explain a method that it never sees; the tool around it has been explained. */
  private static boolean isExplainedByOuterCall(GatedCall call) {
    RunningCall outer = call.scope().inside();
    return call.call().method() != null && outer != null && outer.deliberated();
  }
}
