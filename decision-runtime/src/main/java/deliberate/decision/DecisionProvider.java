package deliberate.decision;

import deliberate.decision.DecisionResult.Candidate;
import deliberate.decision.DecisionResult.Confidence;
import deliberate.decision.DecisionResult.Cost;
import deliberate.decision.DecisionResult.Critic;
import deliberate.decision.DecisionResult.Evidence;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A judge. It only proposes: the runtime checks its answer, and risk, policy and the gate are out
 * of its reach. It may be called from many threads. See {@link Providers} and {@link HttpProvider}.
 */
public interface DecisionProvider {
  /** What requests and results call it. */
  String name();

  Proposal propose(Question question);

  /**
   * A second look at its own proposal, asked for in the critic's stage: a proposal of {@code
   * confirm}, {@code inconclusive} or {@code challenge}. It can only make the {@link Critic}
   * harsher.
   */
  default Optional<Proposal> critique(Question question, Proposal proposal) {
    return Optional.empty();
  }

  /**
   * What a judge is asked. It holds nothing of earlier decisions.
   *
   * @param state unredacted and unmodifiable JSON values
   * @param candidates every choice with the definition's own score for it, in the choices' order
   */
  record Question(
      String objective,
      Map<String, @Nullable Object> state,
      List<String> choices,
      Risk risk,
      List<Evidence> evidence,
      List<Candidate> candidates) {}

  /**
   * A judge's answer. Every number is from 0 to 1.
   *
   * @param choice one of the question's, spelled the same
   * @param scores by choice, for as many as the judge scored
   * @param doubt why a person must look, whatever the confidence
   */
  record Proposal(
      String choice,
      double confidence,
      Confidence.Type type,
      Map<String, Double> scores,
      String reasoning,
      Cost cost,
      @Nullable String doubt) {
    public Proposal {
      scores = Map.copyOf(scores);
    }

    public static Proposal of(String choice, double confidence, String reasoning) {
      return new Proposal(
          choice, confidence, Confidence.Type.PROVIDER, Map.of(), reasoning, Cost.NONE, null);
    }

    public Proposal withScores(Map<String, Double> scores) {
      return new Proposal(choice, confidence, type, scores, reasoning, cost, doubt);
    }

    public Proposal withCost(Cost cost) {
      return new Proposal(choice, confidence, type, scores, reasoning, cost, doubt);
    }

    public Proposal withDoubt(@Nullable String doubt) {
      return new Proposal(choice, confidence, type, scores, reasoning, cost, doubt);
    }
  }
}
