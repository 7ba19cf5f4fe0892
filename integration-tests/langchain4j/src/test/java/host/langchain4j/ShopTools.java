package host.langchain4j;

import deliberate.internal.harness.Shop;
import dev.langchain4j.agent.tool.Tool;

public class ShopTools {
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
}
