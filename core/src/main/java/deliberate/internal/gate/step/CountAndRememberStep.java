package deliberate.internal.gate.step;

import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.api.Verdict;
import deliberate.internal.history.CallPast;
import deliberate.internal.history.ConversationMemory;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.Transaction;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Does for an allowed call what {@link ApprovalStep} and {@link RememberCallStep} would, in one
 * step. So a call that another overtakes is judged again before it has cost a limit anything, and a
 * database is spared a trip. If a limit, an approval or an outage is in the way, it does nothing,
 * and leaves the call to those two.
 */
public record CountAndRememberStep(ApprovalStep approvals, ConversationMemory memory)
    implements Step {
  /** A call that is overtaken this often goes on to RememberCallStep, which makes others wait. */
  private static final int MAX_TRIES = 8;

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
      return payment == null ? null : start(call, payment);
    } catch (StoreException outage) {
      // The next steps meet it too, and know what it means for this call.
      return null;
    }
  }

  private @Nullable Refusal start(GatedCall call, Predicate<Transaction> payment) {
    Ruling first = Objects.requireNonNull(call.ruling);
    call.hasStarted = true;
    var called = RememberCallStep.called(call, Outcome.Status.UNKNOWN);
    CallPast past = first.past();
    for (int tries = 0; tries < MAX_TRIES; tries++) {
      call.isCountedAndRemembered = memory.startIfPaid(past, called, payment);
      if (call.isCountedAndRemembered || !past.wasRead()) {
        break;
      }
      Ruling again = Ruling.of(call, past.again());
      call.ruling = again;
      if (!again.asksNoMoreThan(first)) {
        return again.refuseOvertaken(call);
      } else if (!again.past().hasChangedSince(past)) {
        break;
      }
      past = again.past();
    }
    return null;
  }
}
