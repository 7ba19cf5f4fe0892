package host.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Answer;
import deliberate.api.CallRefusedException;
import deliberate.api.Deliberate;
import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.Map;

/** Records runs of several kinds, printing each one's id, and then takes orders on stdin. */
public final class StoryHost {
  private static final Map<Integer, String> APPROVALS = new HashMap<>();

  private StoryHost() {}

  public static void main(String[] args) throws Exception {
    try (Run run = customers("paid", "My espresso machine arrived broken")) {
      look(run, "A-1042");
      refund(run, 899);
    }
    Deliberate.approvals()
        .answer(APPROVALS.get(899), Answer.approve("dana").asVerified().withReason("Photos seen"));
    try (Run run = customers("retry", "Has my refund gone through?")) {
      refund(run, 899);
    }
    try (Run run = customers("rejected", "And the grinder too, please")) {
      refund(run, 2400);
    }
    try (Run run = start("edited", "Refund a gift")) {
      refund(run, 600);
    }
    Deliberate.approvals().answer(APPROVALS.get(600), Answer.reject("dana", "No receipt"));
    try (Run run = start("lost", "Refund a lamp")) {
      refund(run, 800);
    }
    Deliberate.approvals().answer(APPROVALS.get(800), Answer.reject("dana", "Too late"));
    try (Run run = start("damaged", "Look up three orders")) {
      look(run, "A-1");
      look(run, "A-2");
      look(run, "A-3");
    }
    Run failed = start("failed", "Track a parcel");
    look(failed, "A-4");
    failed.end(Outcome.failure("The model timed out"));
    Run growing = start("growing", "Check every order").conversation("long");
    for (int i = 1; i <= 230; i++) {
      look(growing, "B-" + i);
    }
    System.out.println("READY");

    var orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String order = orders.readLine(); order != null; order = orders.readLine()) {
      if (order.equals("reject")) {
        Answer answer = Answer.reject("dana", "It <b>works</b> in the video").asVerified();
        Deliberate.approvals().answer(APPROVALS.get(2400), answer);
      } else {
        refund(growing, 700);
      }
    }
  }

  private static Run start(String name, String task) {
    Run run = Deliberate.startRun(task);
    System.out.println(name + "=" + run.id());
    return run;
  }

  private static Run customers(String name, String task) {
    return start(name, task).principal(Principal.of("customer-17")).conversation("../chat 17?");
  }

  private static void look(Run run, String order) {
    run.call(ToolCall.of("look_up", Map.of("order", order)), () -> "found");
  }

  private static void refund(Run run, int amount) {
    try {
      run.call(ToolCall.of("refund", Map.of("amount", amount)), () -> "refunded");
    } catch (CallRefusedException e) {
      APPROVALS.put(amount, e.refusal().approvalId());
    }
  }
}
