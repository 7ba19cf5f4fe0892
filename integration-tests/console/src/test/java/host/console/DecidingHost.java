package host.console;

import deliberate.api.Answer;
import deliberate.decision.DecisionRequest;
import deliberate.decision.Decisions;
import java.util.Map;

/** Settles claims in each way that a decision can end, and then one more for each line it reads. */
public final class DecidingHost {
  private DecidingHost() {}

  public static void main(String[] args) throws Exception {
    Decisions decisions =
        Decisions.builder()
            .capability(
                "payments.refund",
                call -> {
                  if (call.state().get("amount").equals(13L)) {
                    throw new IllegalStateException("the bank is offline");
                  }
                  return "refunded " + call.state().get("amount");
                })
            .build();
    for (int amount = 101; amount <= 205; amount++) {
      String id = decisions.decide(claim(amount).execute(false)).id();
      if (amount <= 110) {
        decisions.history().evaluate(id, amount <= 107 ? "refund" : "decline");
      }
    }
    decisions.decide(claim(40));
    decisions.decide(claim(40.0));
    try {
      decisions.decide(claim(13));
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage());
    }
    decisions.decide(claim(900));
    decisions.decide(claim(6000));
    decisions.decide(claim(7000));
    decisions.resume(
        decisions.decide(claim(8000)).id(), Answer.approve("ann").withReason("A good customer"));
    decisions.decide(
        DecisionRequest.named("incident")
            .state(Map.of("errorRate", 0.38, "previousErrorRate", 0.01)));
    System.out.println("READY");
    while (System.in.read() == '\n') {
      decisions.decide(claim(77));
    }
  }

  private static DecisionRequest<String> claim(Number amount) {
    return DecisionRequest.named("refund")
        .state(Map.of("amount", amount, "damaged", true, "frozen", false))
        .execute(true);
  }
}
