package deliberate.internal.policy;

import deliberate.api.Verdict;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A policy's answer.
 *
 * @param verdict that of the first rule that matched, else the default
 * @param observed the verdicts of the {@code mode: observe} rules that matched on the way
 * @param charges the limits that this call counts against; the store holds their totals
 * @param failed whether the verdict is a denial because a rule could not be evaluated
 */
public record Judgement(
    Verdict verdict, List<Verdict> observed, List<LimitCharge> charges, boolean failed) {
  /** The same, with each reason rewritten. */
  public Judgement withReasons(UnaryOperator<String> rewrite) {
    UnaryOperator<Verdict> reworded =
        old ->
            old.reason() == null
                ? old
                : Effect.of(old)
                    .verdict(
                        old.rule(),
                        rewrite.apply(old.reason()),
                        old instanceof Verdict.Hold hold ? hold.assignee() : null);
    return new Judgement(
        reworded.apply(verdict), observed.stream().map(reworded).toList(), charges, failed);
  }

  /** A verdict that no rule of the config gave. */
  public static Judgement of(Verdict verdict) {
    return new Judgement(verdict, List.of(), List.of(), false);
  }
}
