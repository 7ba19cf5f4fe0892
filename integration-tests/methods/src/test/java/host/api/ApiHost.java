package host.api;

import deliberate.api.Decision;
import deliberate.api.Deliberate;
import deliberate.api.DeliberationRequiredException;
import deliberate.api.Outcome;
import deliberate.api.PolicyDeniedException;
import deliberate.api.Principal;
import deliberate.api.Registration;
import deliberate.api.Rule;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import java.util.Map;

/** Uses each part of the API once. */
public final class ApiHost {
  private ApiHost() {}

  public static void main(String[] args) {
    ToolCall query = ToolCall.of("execute_sql", Map.of("sql", "SELECT 1"));
    try (Run run =
            Deliberate.startRun("unblock the deploy").principal(Principal.of("user-7", "ops"));
        Registration unused =
            Deliberate.addRule(
                Rule.deny("no-drop", "Never", call -> call.args().toString().contains("DROP")))) {
      run.recordDecision(
          Decision.of("read the logs", "They say why").withTool("logs"), Outcome.success("read"));
      run.openDecision(
          Decision.of("wait", "It may pass").withTool("sleep").ruledOut("page", "Too early"));
      try {
        run.call(query, () -> "rows");
      } catch (DeliberationRequiredException e) {
        System.out.println("deliberation required");
      }
      run.recordDeliberation(
          Decision.of("check the table", "It may be locked").withTool("execute_sql"));
      System.out.println(run.call(query, () -> "rows"));
      ToolCall drop = ToolCall.of("execute_sql", "{\"sql\": \"DROP TABLE t\"}");
      System.out.println(Deliberate.evaluate(drop));
      try {
        run.call(drop, () -> "dropped");
      } catch (PolicyDeniedException e) {
        System.out.println("denied by " + e.refusal().rule());
      }
    }
  }
}
