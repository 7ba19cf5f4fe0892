package deliberate.internal.limit;

import deliberate.api.Verdict;
import deliberate.internal.policy.Effect;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.LimitCharge;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreKey;
import java.time.Clock;
import org.jspecify.annotations.Nullable;

/** Compares a call with its limits' totals, and adds nothing to them. */
public record LimitPreview(Store store, StoreKey key, Clock clock) {
  /** The stricter of the rules' verdict and that of each enforced limit that the call exceeds. */
  public Verdict apply(Judgement judgement, RunTotals totals, @Nullable String conversation) {
    return new LimitCharges(judgement.charges(), totals, conversation, key)
        .count(store, quote -> quote.exceeded(clock.instant())).stream()
            .filter(LimitCharge::enforced)
            .map(LimitCharge::exceeded)
            .reduce(judgement.verdict(), Effect::stricter);
  }
}
