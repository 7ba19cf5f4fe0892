package host.koog;

import ai.koog.agents.core.agent.AIAgent;
import ai.koog.agents.core.agent.AIAgentBuilder;
import ai.koog.agents.core.agent.config.AIAgentConfig;
import ai.koog.agents.core.agent.context.AIAgentFunctionalContext;
import ai.koog.agents.core.tools.ToolRegistry;
import ai.koog.prompt.Prompt;
import ai.koog.prompt.executor.clients.ConnectionTimeoutConfig;
import ai.koog.prompt.executor.clients.openai.OpenAIClientFactory;
import ai.koog.prompt.executor.clients.openai.OpenAIClientSettings;
import ai.koog.prompt.executor.llms.MultiLLMPromptExecutor;
import ai.koog.prompt.executor.model.PromptExecutor;
import ai.koog.prompt.llm.LLMCapability;
import ai.koog.prompt.llm.LLMProvider;
import ai.koog.prompt.llm.LLModel;
import ai.koog.prompt.message.Message;
import ai.koog.prompt.message.MessagePart;
import ai.koog.prompt.streaming.StreamFrame;
import ai.koog.prompt.streaming.StreamFrameExt;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.Shop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;

/** The shop on Koog's Java API, with Koog's own client for OpenAI. */
public final class ShopHost {
  static final LLModel MODEL =
      new LLModel(
          LLMProvider.OpenAI,
          ScriptedModel.NAME,
          List.of(
              LLMCapability.Completion.INSTANCE,
              LLMCapability.Tools.INSTANCE,
              LLMCapability.ToolChoice.INSTANCE,
              LLMCapability.OpenAIEndpoint.Completions.INSTANCE));

  private static PromptExecutor executor;

  private ShopHost() {}

  public static void main(String[] args) {
    Shop.serve(args, (url, variant, message) -> agent(url, variant).run(message));
  }

  private static AIAgent<String, String> agent(String url, String variant) {
    return switch (variant) {
      case "annotated" -> builder(url, annotated()).build();
      case "suspending" ->
          builder(url, SuspendingTool.all())
              // This config reads arguments with Jackson, which a Java record needs.
              .agentConfig(AIAgentConfig.builder().model(MODEL).build())
              .functionalStrategy("shop", ShopHost::inParallel)
              .build();
      case "streaming" ->
          builder(url, annotated()).functionalStrategy("shop", ShopHost::streaming).build();
      default -> throw new IllegalArgumentException(variant);
    };
  }

  static ToolRegistry annotated() {
    return ToolRegistry.builder().tools(new ShopTools()).build();
  }

  static AIAgentBuilder builder(String url, ToolRegistry tools) {
    return AIAgent.builder().promptExecutor(executor(url)).llmModel(MODEL).toolRegistry(tools);
  }

  static PromptExecutor executor(String url) {
    if (executor == null) {
      var settings =
          new OpenAIClientSettings(
              url + "/",
              new ConnectionTimeoutConfig(),
              "chat/completions",
              "responses",
              "embeddings",
              "moderations",
              "models");
      executor = new MultiLLMPromptExecutor(OpenAIClientFactory.openAIClient("dummy", settings));
    }
    return executor;
  }

  static List<MessagePart.Tool.Call> calls(Message.Assistant answer) {
    return answer.getParts().stream()
        .filter(MessagePart.Tool.Call.class::isInstance)
        .map(MessagePart.Tool.Call.class::cast)
        .toList();
  }

  static String inParallel(AIAgentFunctionalContext context, String message) {
    return runTools(context, context.requestLLM(message));
  }

  private static String runTools(AIAgentFunctionalContext context, Message.Assistant first) {
    Message.Assistant answer = first;
    while (!calls(answer).isEmpty()) {
      answer = context.sendToolResults(context.executeTools(calls(answer), true));
    }
    return answer.textContent();
  }

  /** Koog streams this request from a new coroutine, which inherits nothing from the agent's. */
  private static String streaming(AIAgentFunctionalContext context, String message) {
    List<StreamFrame> frames = new ArrayList<>();
    CompletableFuture<Message.Assistant> whole = new CompletableFuture<>();
    context
        .requestLLMStreaming(message)
        .subscribe(
            new Flow.Subscriber<>() {
              @Override
              public void onSubscribe(Flow.Subscription subscription) {
                subscription.request(Long.MAX_VALUE);
              }

              @Override
              public void onNext(StreamFrame frame) {
                // Koog cannot make a message of a streamed call with no text for its arguments.
                frames.add(
                    frame instanceof StreamFrame.ToolCallComplete call
                            && call.getContent().isEmpty()
                        ? call.copy(call.getId(), call.getName(), "{}", call.getIndex())
                        : frame);
              }

              @Override
              public void onError(Throwable error) {
                whole.completeExceptionally(error);
              }

              @Override
              public void onComplete() {
                whole.complete(StreamFrameExt.toMessageResponse(frames));
              }
            });
    Message.Assistant answer = whole.join();
    context
        .llm()
        .writeSession(
            session -> {
              session.setPrompt(
                  Prompt.builder("shop")
                      .messages(session.getPrompt().getMessages())
                      .message(answer)
                      .build());
              return answer;
            });
    return runTools(context, answer);
  }
}
