package host.langchain4j;

import deliberate.internal.harness.Shop;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.agent.tool.ToolSpecifications;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutor;
import dev.langchain4j.service.tool.ToolProviderResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** A LangChain4j application that knows nothing of Deliberate. */
public final class ShopHost {
  public static final List<ToolSpecification> SPECIFICATIONS =
      ToolSpecifications.toolSpecificationsFrom(ShopTools.class).stream()
          .sorted(Comparator.comparing(ToolSpecification::name))
          .toList();

  private static ChatModel blocking;
  private static StreamingChatModel streaming;

  public interface Assistant {
    String chat(String message);

    TokenStream stream(String message);
  }

  private static final class OwnExecutor implements ToolExecutor {
    @Override
    public String execute(ToolExecutionRequest call, Object memoryId) {
      return byHand(call);
    }
  }

  /** Runs an answer's calls by itself, so that the AI service never hears of them. */
  private record SelfServingModel(ChatModel model) implements ChatModel {
    @Override
    public ChatResponse doChat(ChatRequest request) {
      String answer = loop(new ArrayList<>(request.messages()), model::chat, ShopHost::byHand);
      return ChatResponse.builder().aiMessage(AiMessage.from(answer)).build();
    }
  }

  private ShopHost() {}

  public static void main(String[] args) {
    Shop.serve(args, ShopHost::chat);
  }

  public static String chat(String url, String variant, String message) {
    return switch (variant) {
      case "annotated" -> service(url).tools(new ShopTools()).build().chat(message);
      case "concurrent" ->
          service(url).tools(new ShopTools()).executeToolsConcurrently().build().chat(message);
      case "lambda" -> service(url).tools(lambdas()).build().chat(message);
      case "provider" ->
          service(url)
              .toolProvider(request -> new ToolProviderResult(lambdas()))
              .build()
              .chat(message);
      case "streaming" -> stream(service(url).tools(new ShopTools()).build(), message);
      case "streaming-concurrent" ->
          stream(service(url).tools(new ShopTools()).executeToolsConcurrently().build(), message);
      case "loop" -> loop(message, request -> model(url).chat(request), ShopHost::byExecutor);
      case "streaming-loop" ->
          loop(message, request -> streamed(url, request), ShopHost::byExecutor);
      case "lambda-loop" ->
          loop(message, request -> model(url).chat(request), by((call, memoryId) -> byHand(call)));
      case "class-loop" ->
          loop(message, request -> model(url).chat(request), by(new OwnExecutor()));
      case "decorated" -> service(url).tools(decorated()).build().chat(message);
      case "self-serving-model" ->
          service(url)
              .chatModel(new SelfServingModel(model(url)))
              .tools(new ShopTools())
              .build()
              .chat(message);
      case "own-dispatch" -> loop(message, request -> model(url).chat(request), ShopHost::byHand);
      default -> throw new IllegalArgumentException(variant);
    };
  }

  public static AiServices<Assistant> service(String url) {
    return AiServices.builder(Assistant.class)
        .chatModel(model(url))
        .streamingChatModel(streamingModel(url));
  }

  public static synchronized ChatModel model(String url) {
    if (blocking == null) {
      blocking =
          OpenAiChatModel.builder().baseUrl(url).apiKey("none").modelName("asked-for").build();
    }
    return blocking;
  }

  public static synchronized StreamingChatModel streamingModel(String url) {
    if (streaming == null) {
      streaming =
          OpenAiStreamingChatModel.builder()
              .baseUrl(url)
              .apiKey("none")
              .modelName("asked-for")
              .build();
    }
    return streaming;
  }

  public static String stream(Assistant assistant, String message) {
    return await(assistant.stream(message));
  }

  public static String await(TokenStream stream) {
    CompletableFuture<String> answer = new CompletableFuture<>();
    stream
        .onPartialResponse(part -> {})
        .onCompleteResponse(response -> answer.complete(response.aiMessage().text()))
        .onError(answer::completeExceptionally)
        .start();
    return answer.join();
  }

  public static String loop(
      String message,
      Function<ChatRequest, ChatResponse> model,
      Function<ToolExecutionRequest, String> tools) {
    return loop(new ArrayList<>(List.of(UserMessage.from(message))), model, tools);
  }

  static String loop(
      List<ChatMessage> messages,
      Function<ChatRequest, ChatResponse> model,
      Function<ToolExecutionRequest, String> tools) {
    while (true) {
      AiMessage answer =
          model
              .apply(
                  ChatRequest.builder()
                      .messages(messages)
                      .toolSpecifications(SPECIFICATIONS)
                      .build())
              .aiMessage();
      if (!answer.hasToolExecutionRequests()) {
        return answer.text();
      }
      messages.add(answer);
      for (ToolExecutionRequest call : answer.toolExecutionRequests()) {
        messages.add(ToolExecutionResultMessage.from(call, tools.apply(call)));
      }
    }
  }

  public static String byHand(ToolExecutionRequest call) {
    return Shop.call(call.name(), call.arguments());
  }

  static String byExecutor(ToolExecutionRequest call) {
    return new DefaultToolExecutor(new ShopTools(), call).execute(call, "default");
  }

  static Map<ToolSpecification, ToolExecutor> lambdas() {
    Map<ToolSpecification, ToolExecutor> tools = new LinkedHashMap<>();
    SPECIFICATIONS.forEach(tool -> tools.put(tool, (call, memoryId) -> byHand(call)));
    return tools;
  }

  private static Function<ToolExecutionRequest, String> by(ToolExecutor executor) {
    return call -> {
      try {
        return executor.execute(call, "default");
      } catch (IllegalStateException e) {
        return e.getMessage();
      }
    };
  }

  /** Each runs another executor on another thread, as a timeout would. */
  private static Map<ToolSpecification, ToolExecutor> decorated() {
    Map<ToolSpecification, ToolExecutor> tools = lambdas();
    tools.replaceAll(
        (tool, inner) ->
            (call, memoryId) ->
                CompletableFuture.supplyAsync(() -> inner.execute(call, memoryId)).join());
    return tools;
  }

  private static ChatResponse streamed(String url, ChatRequest request) {
    CompletableFuture<ChatResponse> whole = new CompletableFuture<>();
    streamingModel(url)
        .chat(
            request,
            new StreamingChatResponseHandler() {
              @Override
              public void onCompleteResponse(ChatResponse response) {
                whole.complete(response);
              }

              @Override
              public void onError(Throwable error) {
                whole.completeExceptionally(error);
              }
            });
    return whole.join();
  }
}
