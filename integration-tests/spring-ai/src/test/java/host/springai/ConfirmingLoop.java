package host.springai;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.ai.tool.metadata.ToolMetadata;
import org.springframework.util.ClassUtils;

/**
 * An application that has a person confirm each call, as Spring AI 2.1 allows. It names 2.1's types
 * in strings, so that it compiles beside every release.
 */
public final class ConfirmingLoop {
  private static final String TOOL = "org.springframework.ai.model.tool.";

  private static final List<ToolCallback> TOOLS =
      ShopTools.own().stream().<ToolCallback>map(Confirmed::new).toList();

  private record Confirmed(ToolCallback tool) implements ToolCallback {
    @Override
    public ToolDefinition getToolDefinition() {
      return tool.getToolDefinition();
    }

    @Override
    public ToolMetadata getToolMetadata() {
      return new ToolMetadata() {
        @SuppressWarnings({"MissingOverride", "UnusedMethod", "EffectivelyPrivate"})
        public boolean requiresConfirmation() {
          return true;
        }
      };
    }

    @Override
    public String call(String input) {
      return tool.call(input);
    }
  }

  private ConfirmingLoop() {}

  public static boolean isAvailable() {
    return ClassUtils.isPresent(TOOL + "ToolCallDecisions", null);
  }

  static String chat(
      String url,
      String message,
      UnaryOperator<ChatClient.ChatClientRequestSpec> asking,
      Predicate<AssistantMessage.ToolCall> person) {
    Prompt prompt = ShopHost.prompt(message, TOOLS, false);
    while (true) {
      ChatResponse answer = asking.apply(ShopHost.client(url).prompt(prompt)).call().chatResponse();
      if (!answer.hasToolCalls()) {
        return answer.getResult().getOutput().getText();
      }
      // The person answers later, in a request of their own.
      Prompt paused = prompt;
      var result = CompletableFuture.supplyAsync(() -> resume(paused, answer, person)).join();
      prompt = new Prompt(result.conversationHistory(), prompt.getOptions());
    }
  }

  private static ToolExecutionResult resume(
      Prompt prompt, ChatResponse answer, Predicate<AssistantMessage.ToolCall> person) {
    try {
      Class<?> one = Class.forName(TOOL + "ToolCallDecision");
      Class<?> all = Class.forName(TOOL + "ToolCallDecisions");
      List<Object> decisions = new ArrayList<>();
      for (AssistantMessage.ToolCall call : answer.getResult().getOutput().getToolCalls()) {
        decisions.add(
            one.getMethod(person.test(call) ? "allow" : "deny", String.class)
                .invoke(null, call.id()));
      }
      return (ToolExecutionResult)
          ToolCallingManager.class
              .getMethod("executeToolCalls", Prompt.class, ChatResponse.class, all)
              .invoke(
                  ToolCallingManager.builder().build(),
                  prompt,
                  answer,
                  all.getConstructor(List.class).newInstance(decisions));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(String.valueOf(e.getCause()), e);
    }
  }
}
