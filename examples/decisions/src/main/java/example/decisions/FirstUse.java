package example.decisions;

import deliberate.decision.DecisionResult;
import deliberate.decision.Decisions;

/** With no definition and no model there is nothing to go by, and the result says so. */
public final class FirstUse {
  private FirstUse() {}

  public static void main(String[] args) {
    Incident incident = Incident.BAD_DEPLOYMENT;
    Decisions decisions = Decisions.create();
    DecisionResult<Remedy> result = decisions.decide("Choose a remedy", incident, Remedy.class);
    System.out.println(result.status() + ": " + result.policy().reason());
  }
}
