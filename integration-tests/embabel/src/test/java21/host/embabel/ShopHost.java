package host.embabel;

import com.embabel.agent.api.annotation.AchievesGoal;
import com.embabel.agent.api.annotation.Action;
import com.embabel.agent.api.annotation.Agent;
import com.embabel.agent.api.annotation.LlmTool;
import com.embabel.agent.api.common.OperationContext;
import com.embabel.agent.api.common.PromptRunner;
import com.embabel.agent.api.streaming.StreamingPromptRunnerBuilder;
import com.embabel.agent.api.tool.Tool;
import com.embabel.agent.api.tool.config.ToolLoopConfiguration.ToolLoopType;
import com.embabel.agent.core.ProcessOptions;
import com.embabel.agent.domain.io.UserInput;
import deliberate.internal.harness.Shop;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The shop's tools, in each way that an Embabel action can offer them. */
public final class ShopHost {
  public record Answer(String text) {}

  /** An agent whose one action is the given code. */
  @Agent(name = "clerk", description = "Serves a customer")
  public record Clerk(BiFunction<String, OperationContext, String> work) {
    @Action(canRerun = true)
    @AchievesGoal(description = "The customer has an answer")
    public Answer serve(UserInput input, OperationContext context) {
      return new Answer(work.apply(input.getContent(), context));
    }
  }

  /** Embabel's own annotation. */
  public static class Methods {
    @LlmTool(description = "Refunds an order")
    public String refund(String order, double amount) {
      return Shop.refund(order, amount);
    }

    @LlmTool(description = "Wipes a target")
    public String wipe(String target) {
      return Shop.wipe(target);
    }

    @LlmTool(description = "Pings")
    public String ping() {
      return Shop.ping();
    }

    @LlmTool(description = "Fails")
    public String explode() {
      return Shop.explode();
    }
  }

  /** Spring AI's annotation, whose callbacks have a backstop of their own. */
  public static class Callbacks {
    @org.springframework.ai.tool.annotation.Tool(description = "Refunds an order")
    public String refund(String order, double amount) {
      return Shop.refund(order, amount);
    }

    @org.springframework.ai.tool.annotation.Tool(description = "Wipes a target")
    public String wipe(String target) {
      return Shop.wipe(target);
    }

    // Embabel hands empty arguments on as they are, and a callback of Spring AI's rejects them.
    @LlmTool(description = "Pings")
    public String ping() {
      return Shop.ping();
    }

    @org.springframework.ai.tool.annotation.Tool(description = "Fails")
    public String explode() {
      return Shop.explode();
    }
  }

  public static void main(String[] args) {
    Shop.serve(
        args,
        (url, variant, message) -> {
          var loop = variant.equals("parallel") ? ToolLoopType.PARALLEL : ToolLoopType.DEFAULT;
          var clerk = Platform.agent(new Clerk((text, context) -> ask(variant, text, context)));
          return Platform.of(url, loop)
              .runAgentFrom(clerk, new ProcessOptions(), Map.of("it", new UserInput(message)))
              .last(Answer.class)
              .text();
        });
  }

  static String ask(String variant, String message, OperationContext context) {
    PromptRunner llm = context.ai().withDefaultLlm();
    return switch (variant) {
      case "callbacks" -> llm.withToolObject(new Callbacks()).generateText(message);
      case "parallel" -> llm.withTools(handlers()).generateText(message);
      case "streaming" ->
          new StreamingPromptRunnerBuilder(llm.withToolObject(new Methods()))
              .streaming()
              .withPrompt(message)
              .generateStream()
              .reduce("", String::concat)
              .block();
      default -> llm.withToolObject(new Methods()).generateText(message);
    };
  }

  private static List<Tool> handlers() {
    return Stream.of("refund", "wipe", "ping", "explode")
        .map(name -> Tool.create(name, name, input -> Tool.Result.text(Shop.call(name, input))))
        .toList();
  }
}
