package deliberate.decision;

import deliberate.decision.DecisionProvider.Proposal;
import deliberate.decision.DecisionProvider.Question;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The providers that need no service. */
public final class Providers {
  private Providers() {}

  /** How an ensemble's members settle on a choice. */
  public enum Vote {
    /** One vote each; with no majority it goes to review. */
    MAJORITY,
    /** Each member's confidence times its weight. */
    WEIGHTED,
    /** Any dissent goes to review. */
    UNANIMOUS,
    /** Unanimous at high and critical risk, else by majority. */
    RISK_SENSITIVE
  }

  /** Scores the choices by the definition's evidence and weights. */
  public static DecisionProvider heuristic() {
    return new HeuristicJudge();
  }

  /** Named {@code mock}: it gives this answer to every question. */
  public static DecisionProvider mock(String choice, double confidence) {
    return local("mock", question -> Proposal.of(choice, confidence, "The mock's set answer"));
  }

  public static DecisionProvider local(String name, Function<Question, Proposal> judge) {
    return new LocalJudge(name, judge);
  }

  /** Asks all members at once, each on a thread of its own. */
  public static DecisionProvider ensemble(String name, Vote vote, List<DecisionProvider> members) {
    return new EnsembleJudge(name, vote, members, Map.of());
  }

  /** A {@link Vote#WEIGHTED} ensemble. Weights go by a member's name, and default to 1. */
  public static DecisionProvider ensemble(
      String name, Map<String, Double> weights, List<DecisionProvider> members) {
    return new EnsembleJudge(name, Vote.WEIGHTED, members, weights);
  }

  private record LocalJudge(String name, Function<Question, Proposal> judge)
      implements DecisionProvider {
    @Override
    public Proposal propose(Question question) {
      return judge.apply(question);
    }
  }
}
