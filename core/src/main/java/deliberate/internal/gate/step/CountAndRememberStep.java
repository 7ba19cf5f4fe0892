package deliberate.internal.gate.step;

import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.Transaction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Does for an allowed call what {@link ApprovalStep} and {@link RememberCallStep} would, in one
 * step. So a call that another overtakes is judged again before it has cost a limit anything, and a
 * database is spared a trip. If a limit, an approval or an outage is in the way, it does nothing,
 * and leaves the call to those two.
 */
public record CountAndRememberStep(ApprovalStep approvals, RememberCallStep history)
    implements Step {
  @Override
  public @Nullable Refusal before(GatedCall call) {
    if (!call.policy().enforces()
        || !(call.judgement().verdict() instanceof Verdict.Allow)
        || call.judgement().charges().isEmpty()
        || !RememberCallStep.startsInHistory(call)) {
      return null;
    }
    try {
      Predicate<Transaction> payment = approvals.plainPayment(call);
      return payment == null ? null : history.start(call, payment);
    } catch (StoreException outage) {
      // The next steps meet it too, and know what it means for this call.
      return null;
    }
  }
}
