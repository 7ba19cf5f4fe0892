package deliberate.decision;

import deliberate.decision.DecisionResult.Candidate;
import deliberate.decision.DecisionResult.Confidence;
import deliberate.decision.DecisionResult.Evidence;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Takes the choice that the definition's weights score highest; of equals, the first. */
final class HeuristicJudge implements DecisionProvider {
  @Override
  public String name() {
    return "heuristic";
  }

  @Override
  public Proposal propose(Question question) {
    Map<String, Double> scores = new HashMap<>();
    String best = question.choices().get(0);
    double top = 0;
    for (Candidate candidate : question.candidates()) {
      double score = Objects.requireNonNullElse(candidate.score(), 0.0);
      scores.put(candidate.choice(), score);
      if (score > top) {
        best = candidate.choice();
        top = score;
      }
    }
    List<String> seen =
        question.evidence().stream().filter(one -> one.gap() == null).map(Evidence::key).toList();
    String lack =
        question.evidence().isEmpty()
            ? "there is no evidence and no model's answer"
            : "no evidence counts for any of them";
    String doubt = top > 0 ? null : "no basis for a choice: " + lack;
    String basis = best + " scores highest on the evidence: " + String.join(", ", seen);
    return Proposal.of(best, top, doubt != null ? doubt : basis)
        .withType(Confidence.Type.HEURISTIC)
        .withScores(scores)
        .withDoubt(doubt);
  }
}
