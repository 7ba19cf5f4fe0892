package deliberate.fleet;

import deliberate.api.Answer;
import deliberate.decision.DecisionException;
import deliberate.decision.DecisionRequest;
import deliberate.decision.DecisionResult;
import deliberate.decision.Decisions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;

/** An application that makes decisions, and prints each effect. */
public final class DecidingHost {
  private DecidingHost() {}

  public static void main(String[] args) throws Exception {
    Decisions decisions =
        Decisions.builder()
            .capability(
                "pay",
                call -> {
                  System.out.println("EFFECT " + call.state().get("order"));
                  if (call.state().get("order").equals("crash")) {
                    Runtime.getRuntime().halt(9);
                  }
                  return "paid";
                })
            .build()
            .forTenant("acme");
    switch (args[0]) {
      case "decide" -> {
        for (String order : List.of("race", "crash")) {
          DecisionRequest<String> request = DecisionRequest.named("payout").execute(true);
          System.out.println(decisions.decide(request.state(Map.of("order", order))).id());
        }
      }
      case "race" -> race(decisions, args[1]);
      case "approve" -> decisions.resume(args[1], Answer.approve("lead"));
      default -> {
        for (String id : List.of(args[1], args[2])) {
          DecisionResult<String> result = decisions.find(id).orElseThrow();
          System.out.println(
              result.status() + " " + result.execution().outcome() + " " + resume(decisions, id));
        }
      }
    }
  }

  private static void race(Decisions decisions, String id) throws InterruptedException {
    CyclicBarrier start = new CyclicBarrier(8);
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < start.getParties(); i++) {
      threads.add(
          new Thread(
              () -> {
                try {
                  start.await();
                  System.out.println(resume(decisions, id));
                } catch (Exception e) {
                  System.out.println("FAULT " + e);
                }
              }));
    }
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
  }

  private static String resume(Decisions decisions, String id) {
    try {
      return decisions.resume(id).status().name();
    } catch (DecisionException e) {
      return e.getMessage().contains("is not pending") ? "refused" : "FAULT " + e;
    }
  }
}
