package example.decisions;

import deliberate.decision.DecisionRequest;
import deliberate.decision.DecisionResult;
import deliberate.decision.Decisions;
import deliberate.decision.Providers;

/** Confidence authorises nothing. */
public final class ConfidentButDenied {
  private ConfidentButDenied() {}

  public static void main(String[] args) {
    Decisions decisions =
        Decisions.builder()
            .model(Providers.mock("refund", 0.999))
            .capability("payments.refund", call -> "refunded")
            .build();
    Claim claim = new Claim(40, true, true, "It arrived broken");
    DecisionResult<String> result =
        decisions.decide(DecisionRequest.named("refund").state(claim).execute(true));
    System.out.println(
        result.confidence()
            + " "
            + result.policy().outcome()
            + ", yet "
            + result.status()
            + ": "
            + result.execution().detail());
  }
}
