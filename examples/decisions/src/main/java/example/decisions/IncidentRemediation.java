package example.decisions;

import deliberate.decision.Decision;
import deliberate.decision.DecisionResult;
import deliberate.decision.Decisions;

/** Clear evidence reaches {@code allow}, and the gate has a rule for the capability. */
public final class IncidentRemediation {
  private IncidentRemediation() {}

  interface OnCall {
    @Decision(name = "incident-remediation", execute = true)
    DecisionResult<Remedy> remedy(Incident incident);
  }

  public static void main(String[] args) {
    Decisions decisions =
        Decisions.builder().capability("deployment.rollback", call -> "rolled back").build();
    DecisionResult<Remedy> result =
        decisions.implement(OnCall.class).remedy(Incident.BAD_DEPLOYMENT);
    System.out.println(
        result.decision() + " at " + result.confidence() + ": " + result.execution().detail());
  }
}
