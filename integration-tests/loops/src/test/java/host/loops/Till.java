package host.loops;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.Shop;
import dev.langchain4j.agent.tool.Tool;

/** The tools as Java methods. Only LangGraph4j's host reads the annotations. */
public class Till {
  @Tool("Refunds an order")
  public String refund(String order, double amount) {
    return Shop.refund(order, amount);
  }

  @Tool("Wipes something")
  public String wipe(String target) {
    return Shop.wipe(target);
  }

  @Tool("Checks the line")
  public String ping() {
    return Shop.ping();
  }

  @Tool("Fails")
  public String explode() {
    return Shop.explode();
  }

  /** As strict about unknown arguments as a typed parser. */
  String dispatch(String tool, JsonNode args) {
    if (args.has("_deliberation")) {
      return Shop.ran("received a deliberation");
    }
    return switch (tool) {
      case "refund" -> refund(args.path("order").asText(), args.path("amount").asDouble());
      case "wipe" -> wipe(args.path("target").asText());
      case "ping" -> ping();
      default -> explode();
    };
  }
}
