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

  /** What a judge is asked. It holds nothing of earlier decisions. Only the runtime makes one. */
  interface Question {
    String objective();

    /** Unredacted and unmodifiable JSON values. */
    Map<String, @Nullable Object> state();

    List<String> choices();

    Risk risk();

    List<Evidence> evidence();

    /** Every choice with the definition's own score for it, in the choices' order. */
    List<Candidate> candidates();
  }

  /** A judge's answer. Immutable. Every confidence and score is from 0 to 1. */
  final class Proposal {
    private final String choice;
    private final double confidence;
    private final String reasoning;
    private final Confidence.Type type;
    private final Map<String, Double> scores;
    private final Cost cost;
    private final @Nullable String doubt;

    private Proposal(
        String choice,
        double confidence,
        String reasoning,
        Confidence.Type type,
        Map<String, Double> scores,
        Cost cost,
        @Nullable String doubt) {
      this.choice = choice;
      this.confidence = confidence;
      this.reasoning = reasoning;
      this.type = type;
      this.scores = Map.copyOf(scores);
      this.cost = cost;
      this.doubt = doubt;
    }

    /** The choice is one of the question's, spelled the same. */
    public static Proposal of(String choice, double confidence, String reasoning) {
      return new Proposal(
          choice,
          confidence,
          reasoning,
          Confidence.Type.PROVIDER,
          Map.of(),
          ResultParts.Cost.NONE,
          null);
    }

    /** Says where the confidence comes from; the default is {@code PROVIDER}. */
    public Proposal withType(Confidence.Type type) {
      return new Proposal(choice, confidence, reasoning, type, scores, cost, doubt);
    }

    /** Gives scores by choice, for as many as the judge scored. */
    public Proposal withScores(Map<String, Double> scores) {
      return new Proposal(choice, confidence, reasoning, type, scores, cost, doubt);
    }

    public Proposal withCost(Cost cost) {
      return new Proposal(choice, confidence, reasoning, type, scores, cost, doubt);
    }

    /** Says why a person must look, whatever the confidence. */
    public Proposal withDoubt(@Nullable String doubt) {
      return new Proposal(choice, confidence, reasoning, type, scores, cost, doubt);
    }

    public String choice() {
      return choice;
    }

    public double confidence() {
      return confidence;
    }

    public String reasoning() {
      return reasoning;
    }

    public Confidence.Type type() {
      return type;
    }

    public Map<String, Double> scores() {
      return scores;
    }

    public Cost cost() {
      return cost;
    }

    public @Nullable String doubt() {
      return doubt;
    }
  }
}
