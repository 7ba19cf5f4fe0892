package example.decisions;

import deliberate.decision.DecisionProvider;
import deliberate.decision.DecisionProvider.Proposal;
import deliberate.decision.DecisionRequest;
import deliberate.decision.DecisionResult;
import deliberate.decision.Decisions;
import deliberate.decision.Providers;
import deliberate.decision.Providers.Vote;
import java.util.List;

/** Four judges, one of which dissents. Any of them could be an {@code HttpProvider}. */
public final class Ensembles {
  private Ensembles() {}

  public static void main(String[] args) {
    List<DecisionProvider> judges =
        List.of(
            Providers.heuristic(),
            Providers.local("release", question -> Proposal.of("rollback", 0.98, "A new release")),
            Providers.local("errors", question -> Proposal.of("rollback", 0.94, "A steep rise")),
            Providers.local("network", question -> Proposal.of("retry", 0.6, "It may pass")));
    for (Vote vote : List.of(Vote.MAJORITY, Vote.UNANIMOUS)) {
      DecisionResult<String> result =
          Decisions.builder()
              .provider(Providers.ensemble("panel", vote, judges))
              .build()
              .decide(
                  DecisionRequest.named("incident-remediation")
                      .state(Incident.BAD_DEPLOYMENT)
                      .provider("panel"));
      System.out.println(
          vote
              + ": "
              + result.decision()
              + " at "
              + result.confidence()
              + ", "
              + result.policy().outcome());
    }
  }
}
