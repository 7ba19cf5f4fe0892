package host.fleet;

import deliberate.api.CallRefusedException;
import deliberate.api.Deliberate;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import java.sql.DriverManager;
import java.util.Map;

/** Tries one refund, and says what its own JDBC can see. */
public final class Replica {
  private Replica() {}

  public static void main(String[] args) {
    try (Run run = Deliberate.startRun("refund an order")) {
      run.conversation("chat-1");
      String result = run.call(ToolCall.of("refund", Map.of("amount", 900)), () -> "paid");
      System.out.println(result);
    } catch (CallRefusedException e) {
      System.out.println(e.getMessage());
    }
    System.out.println("drivers: " + DriverManager.drivers().count());
  }
}
