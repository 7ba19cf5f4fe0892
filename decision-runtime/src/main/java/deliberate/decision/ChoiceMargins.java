package deliberate.decision;

import deliberate.decision.DecisionProvider.Proposal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How far a proposal's choice stands above the rest. */
final class ChoiceMargins {
  private ChoiceMargins() {}

  /** To nine places, so that 0.1 + 0.2 ties with 0.3 and a threshold is met when it looks met. */
  static double round(double value) {
    return Math.rint(value * 1e9) / 1e9;
  }

  static double score(Proposal proposal) {
    return round(proposal.scores().getOrDefault(proposal.choice(), proposal.confidence()));
  }

  /** The lead over the runner-up; null if no other choice was scored. */
  static @Nullable Double of(Proposal proposal) {
    Map.Entry<String, Double> next = runnerUp(proposal);
    return next == null ? null : round(score(proposal) - next.getValue());
  }

  /** Why a person must look at this proposal, or null. */
  static @Nullable String doubt(Proposal proposal) {
    Map.Entry<String, Double> next = runnerUp(proposal);
    if (proposal.doubt() != null || next == null || round(next.getValue()) < score(proposal)) {
      return proposal.doubt();
    }
    return round(next.getValue()) == score(proposal)
        ? "a tie between " + proposal.choice() + " and " + next.getKey()
        : "the judge chose " + proposal.choice() + " but scored " + next.getKey() + " higher";
  }

  private static Map.@Nullable Entry<String, Double> runnerUp(Proposal proposal) {
    return proposal.scores().entrySet().stream()
        .filter(entry -> !entry.getKey().equals(proposal.choice()))
        .max(
            Map.Entry.<String, Double>comparingByValue()
                .thenComparing(Map.Entry.<String, Double>comparingByKey().reversed()))
        .orElse(null);
  }
}
