package example.decisions;

import deliberate.decision.DecisionRequest;
import deliberate.decision.DecisionResult;
import deliberate.decision.Decisions;
import java.util.List;

/** Draws a decision, then reports its confidence by how often it has been right. */
public final class FlowAndCalibration {
  private FlowAndCalibration() {}

  public static void main(String[] args) {
    Decisions decisions = Decisions.create();
    DecisionRequest<String> request =
        DecisionRequest.named("incident-remediation").state(Incident.BAD_DEPLOYMENT);
    System.out.print(decisions.lab().flow(request).toMermaid());

    for (String turnedOutRight : List.of("rollback", "rollback", "rollback", "retry")) {
      decisions.history().evaluate(decisions.decide(request).id(), turnedOutRight);
    }
    DecisionResult<String> result =
        decisions.decide(request.calibrate(decisions.history().calibration()));
    System.out.println(
        "raw "
            + result.confidenceDetail().raw()
            + ", calibrated "
            + result.confidence()
            + ", still "
            + result.policy().outcome());
  }
}
