package host.koog;

import ai.koog.agents.core.tools.annotations.LLMDescription;
import ai.koog.agents.core.tools.annotations.Tool;
import ai.koog.agents.core.tools.reflect.ToolSet;
import deliberate.internal.harness.Shop;

public class ShopTools implements ToolSet {
  @Tool
  @LLMDescription("Refunds an order")
  public String refund(String order, double amount) {
    return Shop.refund(order, amount);
  }

  @Tool
  @LLMDescription("Wipes something")
  public String wipe(String target) {
    return Shop.wipe(target);
  }

  @Tool
  @LLMDescription("Answers")
  public String ping() {
    return Shop.ping();
  }

  @Tool
  @LLMDescription("Fails")
  public String explode() {
    return Shop.explode();
  }
}
