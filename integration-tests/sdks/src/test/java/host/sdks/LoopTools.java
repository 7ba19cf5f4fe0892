package host.sdks;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.Shop;

/** The tools of the hand-written loops, to be listed under {@code methods:}. */
public final class LoopTools {
  public String refund(String order, double amount) {
    return Shop.refund(order, amount);
  }

  public String wipe(String target) {
    return Shop.wipe(target);
  }

  public String ping() {
    return Shop.ping();
  }

  public String explode() {
    return Shop.explode();
  }

  /** What the model is told. A variant that ends in {@code -bare} goes round the methods. */
  String run(String variant, String tool, JsonNode input) {
    try {
      if (variant.endsWith("-bare") || input.has("_deliberation")) {
        return Shop.call(tool, input.toString());
      }
      // The accumulator of a stream turns broken arguments into none.
      if (!input.isObject() || (tool.equals("refund") && !input.has("order"))) {
        return "The arguments do not fit";
      }
      return switch (tool) {
        case "refund" -> refund(input.path("order").asText(), input.path("amount").asDouble());
        case "wipe" -> wipe(input.path("target").asText());
        case "ping" -> ping();
        default -> explode();
      };
    } catch (RuntimeException e) {
      return e.getMessage();
    }
  }
}
