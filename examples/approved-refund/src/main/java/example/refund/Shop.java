package example.refund;

import dev.langchain4j.agent.tool.Tool;

/** The shop's own code. It knows nothing of approvals. */
public final class Shop {
  @Tool("Refund an amount in euros on an order")
  public String refund(String order, double amount) {
    System.out.println("[bank] paid " + amount + " on " + order);
    return "Refunded " + amount + " on order " + order;
  }

  /** Stands in for an email or a push message. */
  void tell(String customer, String message) {
    System.out.println("[to " + customer + "] " + message);
  }
}
