package deliberate.internal.gate.step;

import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.activepolicy.ShadowPolicy;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.livepolicy.ShadowCounts;
import deliberate.internal.livepolicy.ShadowLimits;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.PolicyInput;
import deliberate.internal.store.StoreException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Asks a shadow version what it would say. Whatever it says or throws, the call goes on. */
public record ShadowStep(
    ConversationMemory memory, ShadowLimits limits, ShadowCounts counts, RedactedWarnings warnings)
    implements Step {
  @Override
  public @Nullable Refusal before(GatedCall call) {
    ShadowPolicy shadow = call.policy().shadow();
    if (shadow != null) {
      try {
        Instant now = call.fork().at();
        PolicyInput input =
            memory
                .input(shadow.rules(), call.asRun(), call.scope(), now)
                .restoring(call.hiddenValues());
        Judgement judgement = shadow.rules().judge(input);
        Verdict verdict = limits.apply(shadow.version(), judgement, call.scope(), now);
        call.shadowVerdict = new ShadowVerdict(shadow.version(), judgement, verdict);
      } catch (RuntimeException | StackOverflowError | LinkageError fault) {
        warn(fault);
      }
    }
    return null;
  }

  @Override
  public void ended(GatedCall call, Outcome outcome) {
    ShadowVerdict said = call.shadowVerdict;
    if (said == null) {
      return;
    }
    counts.count(said.version(), said.against(call.judgement().verdict(), call.policy().rules()));
    if (call.isAdmitted() && !(said.verdict() instanceof Verdict.Deny)) {
      try {
        limits.pay(said.version(), said.judgement(), call.scope(), call.fork().at());
      } catch (StoreException outage) {
        warn(outage);
      }
    }
  }

  private void warn(Throwable fault) {
    warnings.once("shadow " + fault.getClass(), "the shadow missed a call: " + fault);
  }
}
