package example.loops;

import dev.langchain4j.agent.tool.Tool;

/** The tool. It only prints what it would do. */
public class Refunds {
  @Tool("Refunds an order")
  public String refund(String order, double amount) {
    System.out.println("Refunded " + amount + " on " + order);
    return "refunded";
  }
}
