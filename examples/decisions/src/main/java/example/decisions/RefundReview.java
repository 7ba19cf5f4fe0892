package example.decisions;

import deliberate.api.Answer;
import deliberate.decision.DecisionRequest;
import deliberate.decision.DecisionResult;
import deliberate.decision.Decisions;

/** A large refund waits for a person. The answer could as well come from the console or CLI. */
public final class RefundReview {
  private RefundReview() {}

  public static void main(String[] args) {
    Decisions decisions =
        Decisions.builder()
            .capability("payments.refund", call -> "refunded " + call.state().get("amount"))
            .build();
    Claim claim = new Claim(7500, true, false, "The crate was crushed");
    DecisionResult<String> waiting =
        decisions.decide(DecisionRequest.named("refund").state(claim).execute(true));
    System.out.println(waiting.status() + ": " + waiting.policy().reason());

    DecisionResult<String> done = decisions.resume(waiting.id(), Answer.approve("finance-lead"));
    System.out.println(done.status() + ": " + done.execution().detail());
  }
}
