package example.quarkus;

import dev.langchain4j.agent.tool.Tool;
import io.quarkiverse.langchain4j.guardrails.ToolInputGuardrails;
import io.smallrye.common.annotation.NonBlocking;
import jakarta.enterprise.context.ApplicationScoped;

/**
 * The tools. Each only prints what it would do. A token stream calls tools on the event loop, where
 * Quarkus runs only those that are non-blocking and have no guardrail.
 */
@ApplicationScoped
public class ShopTools {
  private static final String TEST_CARD = "4111 1111 1111 1111";

  @Tool("Refunds an order")
  @NonBlocking
  public String refund(String order, double amount) {
    String done = ran("refunded " + order + " " + amount);
    if (order.equals("declined")) {
      throw new IllegalStateException("card " + TEST_CARD + " was declined");
    }
    return order.equals("by-card") ? done + " to card " + TEST_CARD : done;
  }

  @Tool("Gives store credit for an order; -1 means its total")
  @ToolInputGuardrails(WholeOrder.class)
  public String credit(String order, double amount) {
    return ran("credited " + order + " " + amount);
  }

  @Tool("Wipes something")
  @NonBlocking
  public String wipe(String target) {
    return ran("wiped " + target);
  }

  @Tool("Checks the line")
  @NonBlocking
  public String ping() {
    return ran("pong");
  }

  @Tool("Fails")
  @NonBlocking
  public String explode() {
    ran("exploding");
    throw new IllegalStateException("the warehouse is on fire");
  }

  private static String ran(String effect) {
    System.out.println("RAN " + effect);
    return effect;
  }
}
