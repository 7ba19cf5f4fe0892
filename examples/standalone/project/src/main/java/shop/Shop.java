package shop;

import deliberate.api.ApprovalRequiredException;
import deliberate.api.Deliberate;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import java.util.Map;

public final class Shop {
  private Shop() {}

  public static void main(String[] args) {
    try (Run run = Deliberate.startRun("settle two complaints")) {
      System.out.println(refund(run, 40));
      System.out.println(refund(run, 900));
    }
  }

  static String refund(Run run, int amount) {
    try {
      return run.call(ToolCall.of("refund", Map.of("amount", amount)), () -> "refunded " + amount);
    } catch (ApprovalRequiredException held) {
      return "held " + amount;
    }
  }
}
