package deliberate.internal.gate.step;

import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.approval.ApprovalMessages;
import deliberate.internal.halt.HaltSwitch;
import deliberate.internal.policy.Judgement;
import org.jspecify.annotations.Nullable;

/** Refuses every call while the halt switch is on, in any mode. */
public record HaltStep(HaltSwitch haltSwitch) implements Step {
  private static final String RULE = "halt";

  @Override
  public @Nullable Refusal before(GatedCall call) {
    HaltSwitch.Halt halt = haltSwitch.current();
    if (halt == null) {
      return null;
    }
    call.judged(Judgement.of(new Verdict.Deny(RULE, "halted by " + halt.by())), true);
    return Refusals.denied(call.tool(), ApprovalMessages.toModel(call.tool(), halt), RULE);
  }
}
