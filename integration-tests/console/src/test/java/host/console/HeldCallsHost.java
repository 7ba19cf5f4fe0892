package host.console;

import deliberate.api.CallRefusedException;
import deliberate.api.Deliberate;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import java.util.Map;

/** Makes one call for each argument, which is a tool, a space and a user. */
public final class HeldCallsHost {
  private HeldCallsHost() {}

  public static void main(String[] args) {
    for (String call : args) {
      String[] words = call.split(" ", 2);
      try (Run run = Deliberate.startRun("Help a customer")) {
        run.principal(Principal.of(words[1]));
        run.call(ToolCall.of(words[0], Map.of("amount", 899)), () -> "done");
      } catch (CallRefusedException e) {
        System.out.println("held " + call);
      }
    }
    Deliberate.approvals()
        .pending()
        .forEach(held -> System.out.println(held.id() + " " + held.request().principal().id()));
  }
}
