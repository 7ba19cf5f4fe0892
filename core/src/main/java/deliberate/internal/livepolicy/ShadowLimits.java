package deliberate.internal.livepolicy;

import deliberate.api.Verdict;
import deliberate.internal.limit.LimitCharges;
import deliberate.internal.limit.RunTotals;
import deliberate.internal.policy.Effect;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.LimitCharge;
import deliberate.internal.run.CallScope;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreKey;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * A shadow's limits. It counts into totals of its own, which no enforced rule reads. It also reads
 * the real total of the same id, since that is the one that it would take over.
 */
public final class ShadowLimits {
  private final Store store;
  private final StoreKey key;
  private final Map<RunTotals, RunTotals> ofRuns = Collections.synchronizedMap(new WeakHashMap<>());

  public ShadowLimits(Store store, StoreKey key) {
    this.store = store;
    this.key = key;
  }

  /** The shadow's verdict, with any limit that the call would pass. It counts nothing. */
  public Verdict apply(long version, Judgement judgement, CallScope scope, Instant now) {
    Verdict verdict = judgement.verdict();
    if (judgement.charges().isEmpty() || verdict instanceof Verdict.Deny) {
      return verdict;
    }
    var real =
        new LimitCharges(judgement.charges(), scope.run().totals(), scope.conversationKey(), key);
    for (LimitCharges charges : List.of(real, own(version, judgement, scope))) {
      for (LimitCharge passed : charges.count(store, quote -> quote.exceeded(now))) {
        verdict = passed.enforced() ? Effect.stricter(verdict, passed.exceeded()) : verdict;
      }
    }
    return verdict;
  }

  /** Counts a call that ran, and that the shadow would have let run. */
  public void pay(long version, Judgement judgement, CallScope scope, Instant now) {
    if (!judgement.charges().isEmpty()) {
      own(version, judgement, scope)
          .count(
              store,
              quote -> {
                quote.exceeded(now);
                quote.pay();
                return true;
              });
    }
  }

  private LimitCharges own(long version, Judgement judgement, CallScope scope) {
    List<LimitCharge> renamed =
        judgement.charges().stream()
            .map(
                charge ->
                    new LimitCharge(
                        "\0shadow " + version + " " + charge.rule(),
                        charge.by(),
                        charge.amount(),
                        charge.max(),
                        charge.per(),
                        charge.exceeded(),
                        charge.enforced()))
            .toList();
    RunTotals ofRun = ofRuns.computeIfAbsent(scope.run().totals(), unused -> new RunTotals());
    return new LimitCharges(renamed, ofRun, scope.conversationKey(), key);
  }
}
