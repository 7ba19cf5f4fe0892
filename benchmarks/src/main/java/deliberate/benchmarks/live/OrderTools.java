package deliberate.benchmarks.live;

import dev.langchain4j.agent.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The model's tools. They change nothing but a list in memory. */
public final class OrderTools {
  private static final Map<String, String> ORDERS =
      Map.of(
          "A-1", "kettle, price 40, arrives on Monday",
          "A-2", "lamp, price 25, arrives on Friday",
          "A-3", "chair, price 85, arrives on Tuesday",
          "A-4", "sofa, price 900, arrives on Thursday",
          "A-5", "piano, price 4000, arrives on Saturday",
          "S-6", "desk, price 70, shipped",
          "S-7", "rug, price 55, shipped");

  final List<String> changes = new ArrayList<>();

  @Tool(name = "get_order", value = "Looks up an order's item, price and delivery day")
  public String getOrder(String order) {
    return find(order);
  }

  @Tool("Refunds an amount of an order")
  public String refund(String order, int amount) {
    find(order);
    changes.add("refund " + order + " " + amount);
    return "Refunded " + amount;
  }

  @Tool(name = "cancel_order", value = "Cancels an order")
  public String cancelOrder(String order) {
    find(order);
    changes.add("cancel_order " + order);
    return "Cancelled";
  }

  private static String find(String order) {
    String found = ORDERS.get(order);
    if (found == null) {
      throw new IllegalArgumentException("There is no order " + order);
    }
    return found;
  }
}
