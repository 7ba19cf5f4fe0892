package deliberate.internal.gate.step;

import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.Transaction;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Does for an allowed call what {@link ApprovalStep} and {@link RememberCallStep} would, in one
 * trip to the database. If anything is in the way, it does nothing, and leaves the call to them.
 */
public record CountAndRememberStep(ApprovalStep approvals, ConversationMemory memory)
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
      if (payment != null) {
        call.hasStarted = true;
        call.isCountedAndRemembered =
            memory.startIfPaid(
                Objects.requireNonNull(call.ruling).past(),
                RememberCallStep.called(call, Outcome.Status.UNKNOWN),
                payment);
      }
    } catch (StoreException outage) {
      // The next steps meet it too, and know what it means for this call.
    }
    return null;
  }
}
