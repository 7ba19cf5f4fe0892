package host.springai;

import deliberate.internal.harness.Shop;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.resolution.StaticToolCallbackResolver;
import reactor.core.publisher.Flux;

/** A Spring AI application that knows nothing of Deliberate. */
public final class ShopHost {
  private static final List<ToolCallback> METHODS = ShopTools.methods(new ShopTools());
  private static final ToolCallingManager MANAGER =
      Release.CURRENT.manager(new StaticToolCallbackResolver(ShopTools.own()));
  private static final Map<String, ChatModel> PROVIDERS = new HashMap<>();

  private static ChatModel model;

  private ShopHost() {}

  public static void main(String[] args) {
    Shop.serve(args, ShopHost::chat);
  }

  static String chat(String url, String variant, String message) throws IOException {
    return switch (variant) {
      case "annotated" -> ask(url, message, METHODS).call().content();
      case "function" -> ask(url, message, ShopTools.functions()).call().content();
      case "callback" -> ask(url, message, ShopTools.own()).call().content();
      case "decorated" -> ask(url, message, ShopTools.decorated(METHODS)).call().content();
      // Only ping is offered; the model calls the others all the same.
      case "resolver" -> ask(url, message, METHODS.subList(1, 2)).call().content();
      case "mcp" -> ask(url, message, ShopTools.overMcp()).call().content();
      case "async-mcp" -> whole(ask(url, message, ShopTools.overAsyncMcp()).stream().content());
      case "streaming" -> whole(ask(url, message, METHODS).stream().content());
      case "augmented" -> ask(url, message, Release.CURRENT.augmented(METHODS)).call().content();
      case "user-controlled" -> userControlled(url, message);
      case "model" -> text(model(url).call(prompt(message, METHODS, false)));
      case "streaming-model" ->
          whole(model(url).stream(prompt(message, METHODS, false)).mapNotNull(ShopHost::text));
      case "confirmed" -> ConfirmingLoop.chat(url, message, request -> request, call -> true);
      default -> overProvider(url, variant, message);
    };
  }

  /** The variant is a provider's name, or that with {@code streaming-} before it. */
  @SuppressWarnings("removal") // the one way to give tools that every release has
  private static String overProvider(String url, String variant, String message) {
    ChatModel provider =
        PROVIDERS.computeIfAbsent(
            variant.replace("streaming-", ""),
            name -> Release.CURRENT.provider(name, url.replace("/v1", "")));
    var request = ChatClient.create(provider).prompt(message).toolCallbacks(METHODS);
    List<Generation> said =
        variant.startsWith("streaming-")
            ? request.stream()
                .chatResponse()
                .flatMapIterable(ChatResponse::getResults)
                .collectList()
                .block()
            : request.call().chatResponse().getResults();
    // Some releases give a model's thoughts as text, ahead of its answer.
    return said.stream()
        .map(part -> part.getOutput().getText())
        .filter(text -> text != null && !text.isEmpty())
        .reduce("", (earlier, later) -> later);
  }

  static ChatClient client(String url, ToolCallingManager manager) {
    return Release.CURRENT.client(Release.CURRENT.model(url, manager), manager);
  }

  static synchronized ChatModel model(String url) {
    if (model == null) {
      model = Release.CURRENT.model(url, MANAGER);
    }
    return model;
  }

  static ChatClient client(String url) {
    return Release.CURRENT.client(model(url), MANAGER);
  }

  static ChatClient.ChatClientRequestSpec ask(
      String url, String message, List<ToolCallback> tools) {
    return client(url).prompt(prompt(message, tools, false));
  }

  static Prompt prompt(String message, List<ToolCallback> tools, boolean byHand) {
    return new Prompt(message, Release.CURRENT.options(tools, Map.of(), byHand));
  }

  static String whole(Flux<String> parts) {
    return parts.collect(Collectors.joining()).block();
  }

  private static String text(ChatResponse response) {
    return response.getResult() == null ? null : response.getResult().getOutput().getText();
  }

  private static String userControlled(String url, String message) {
    ToolCallingManager manager = ToolCallingManager.builder().build();
    Prompt prompt = prompt(message, METHODS, true);
    ChatResponse response = model(url).call(prompt);
    while (response.hasToolCalls()) {
      prompt =
          new Prompt(
              manager.executeToolCalls(prompt, response).conversationHistory(),
              prompt.getOptions());
      response = model(url).call(prompt);
    }
    return text(response);
  }
}
