package deliberate.internal.policy;

import deliberate.api.Verdict;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Judges calls that do not run, with the limits' totals kept in memory. For one thread. */
public final class PolicySimulator {
  private record Total(String rule, String by, String scope) {}

  /** Where a call was made. With no conversation, give the run for both. */
  public record Place(String run, String conversation) {}

  private final Policy policy;
  private final Map<Total, NavigableMap<Instant, BigDecimal>> totals = new HashMap<>();

  public PolicySimulator(Policy policy) {
    this.policy = policy;
  }

  /** The policy's judgement, with any limit that the call would pass folded into its verdict. */
  public Judgement judge(PolicyInput input, Place place, @Nullable List<String> steps) {
    Judgement judgement = policy.judge(input, steps);
    Verdict verdict = judgement.verdict();
    List<Verdict> observed = new ArrayList<>(judgement.observed());
    for (LimitCharge charge : judgement.charges()) {
      NavigableMap<Instant, BigDecimal> earlier = amounts(charge, place);
      if (charge.per() instanceof LimitCharge.Per.Window window) {
        earlier = earlier.subMap(input.now().minus(window.length()), false, input.now(), true);
      }
      BigDecimal total = earlier.values().stream().reduce(charge.amount(), BigDecimal::add);
      if (total.compareTo(charge.max()) > 0) {
        if (charge.enforced()) {
          verdict = Effect.stricter(verdict, charge.exceeded());
        } else {
          observed.add(charge.exceeded());
        }
      }
      if (steps != null) {
        String sum = total.toPlainString() + " of " + charge.max().toPlainString();
        steps.add(charge.rule() + " would stand at " + sum);
      }
    }
    return new Judgement(verdict, observed, judgement.charges(), judgement.failed());
  }

  /** Counts a call that started. */
  public void count(List<LimitCharge> charges, Place place, Instant at) {
    for (LimitCharge charge : charges) {
      Instant slot = charge.per() instanceof LimitCharge.Per.Window ? at : Instant.EPOCH;
      amounts(charge, place).merge(slot, charge.amount(), BigDecimal::add);
    }
  }

  private NavigableMap<Instant, BigDecimal> amounts(LimitCharge charge, Place place) {
    String scope = "";
    if (charge.per() instanceof LimitCharge.Per.Run) {
      scope = place.run();
    } else if (charge.per() instanceof LimitCharge.Per.Conversation) {
      scope = place.conversation();
    }
    return totals.computeIfAbsent(
        new Total(charge.rule(), charge.by(), scope), unused -> new TreeMap<>());
  }
}
