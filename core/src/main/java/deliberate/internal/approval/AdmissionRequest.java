package deliberate.internal.approval;

import deliberate.api.Approval;
import deliberate.api.Verdict;
import deliberate.internal.limit.LimitCharges;
import deliberate.internal.limit.RunTotals;
import deliberate.internal.policy.LimitCharge;
import deliberate.internal.store.StoreKey;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A call that the ordered rules have judged, on its way to the limits and approvals.
 *
 * @param approvalId set if the call may run on this approval only
 * @param describe the redacted request, asked for only if the call is held anew
 * @param patience how long the caller will wait for an answer
 */
public record AdmissionRequest(
    HeldCall call,
    Verdict verdict,
    List<LimitCharge> charges,
    RunTotals totals,
    @Nullable String conversationKey,
    @Nullable String approvalId,
    Function<Verdict.Hold, Approval.Request> describe,
    Duration patience) {
  LimitCharges limitCharges(StoreKey key) {
    return new LimitCharges(charges, totals, conversationKey, key);
  }
}
