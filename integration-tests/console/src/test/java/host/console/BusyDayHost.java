package host.console;

import deliberate.api.Answer;
import deliberate.api.CallRefusedException;
import deliberate.api.Decision;
import deliberate.api.Deliberate;
import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** Makes runs of every kind, more than fit on a page, and then one for each line of its input. */
public final class BusyDayHost {
  private BusyDayHost() {}

  public static void main(String[] args) throws Exception {
    try (Run batch = Deliberate.startRun("Tidy the orders database overnight")) {
      call(batch, "look_up", "A-1");
      for (int i = 0; i < 25; i++) {
        lookUp("Where is parcel " + i + "?");
      }
      lookUp("Check my invoice");
      lookUp("Change my address");
      refunds();
      try (Run run = Deliberate.startRun("Send the weekly report")) {
        call(run.principal(Principal.of("reporter")), "look_up", "A-2");
        run.end(Outcome.failure("The mail server is down"));
      }
      Thread.sleep(2); // So that no other run has the same millisecond.
      call(batch, "drop_table", "all");
      System.out.println("READY");
      var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
      input.lines().forEach(BusyDayHost::lookUp);
    }
  }

  private static void refunds() {
    try (Run run = Deliberate.startRun("My espresso machine arrived broken")) {
      run.principal(Principal.of("customer-17"))
          .recordDeliberation(
              Decision.of("refund the order", "The photos show a cracked boiler.")
                  .withTool("refund")
                  .ruledOut("send a replacement", "The model is out of stock"));
      call(run, "refund", "A-1042");
    }
    answer(Answer.reject("finance", "Offer a repair first"));
    try (Run run = Deliberate.startRun("The kettle never came")) {
      call(run, "refund", "A-2077");
      answer(Answer.approve("finance"));
      call(run, "refund", "A-2077");
    }
    try (Run run = Deliberate.startRun("The boiler is fine, but the lid is cracked")) {
      call(run, "refund", "A-3001");
    }
  }

  private static void answer(Answer answer) {
    Deliberate.approvals().answer(Deliberate.approvals().pending().get(0).id(), answer);
  }

  private static void lookUp(String task) {
    try (Run run = Deliberate.startRun(task)) {
      run.principal(Principal.of("customer-7"));
      call(run, "look_up", "A-7");
      call(run, "track", "A-7");
      run.end(Outcome.success(null));
    }
  }

  private static void call(Run run, String tool, String order) {
    try {
      run.call(ToolCall.of(tool, Map.of("order", order)), () -> "done");
    } catch (CallRefusedException e) {
      System.out.println("STOPPED " + tool);
    }
  }
}
