package host.springai;

import deliberate.internal.harness.Shop;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.model.tool.ToolExecutionResult;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;
import org.springframework.security.core.context.SecurityContextHolder;

/** An application that goes round Spring AI's dispatcher, and then round its callbacks too. */
public final class LayersHost {
  private static String url;

  /** Runs one call, and gives its result. */
  private interface Runner extends Function<AssistantMessage.ToolCall, String> {}

  private record OwnManager(Runner runner) implements ToolCallingManager {
    @Override
    public List<ToolDefinition> resolveToolDefinitions(ToolCallingChatOptions options) {
      return options.getToolCallbacks().stream().map(ToolCallback::getToolDefinition).toList();
    }

    @Override
    public ToolExecutionResult executeToolCalls(Prompt prompt, ChatResponse answer) {
      List<Message> history = new ArrayList<>(prompt.getInstructions());
      AssistantMessage said = answer.getResult().getOutput();
      var results =
          said.getToolCalls().stream()
              .map(
                  call ->
                      new ToolResponseMessage.ToolResponse(
                          call.id(), call.name(), runner.apply(call)))
              .toList();
      history.addAll(List.of(said, ToolResponseMessage.builder().responses(results).build()));
      return ToolExecutionResult.builder().conversationHistory(history).build();
    }
  }

  /** A decorator. Releases differ in which method they ask for its options. */
  @SuppressWarnings({
    "MissingOverride",
    "UnusedMethod",
    "EffectivelyPrivate",
    "removal",
    "deprecation"
  })
  private record OwnModel(ChatModel model) implements ChatModel {
    @Override
    public ChatResponse call(Prompt prompt) {
      return model.call(prompt);
    }

    @Override
    public ChatOptions getDefaultOptions() {
      return model.getDefaultOptions();
    }

    public ChatOptions getOptions() {
      return getDefaultOptions();
    }
  }

  /** Loads the application below its libraries, as Spring Boot's developer tools do. */
  private static final class RestartLoader extends URLClassLoader {
    RestartLoader() {
      super(new URL[] {LayersHost.class.getProtectionDomain().getCodeSource().getLocation()});
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (!name.startsWith("host.")) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }

  private LayersHost() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    Class<?> restarted = new RestartLoader().loadClass(LayersHost.class.getName());
    restarted.getMethod("serve", String[].class).invoke(null, (Object) args);
  }

  public static void serve(String[] args) {
    url = args[0];
    Shop.serve(args, (unused, variant, message) -> chat(variant, message));
  }

  private static String chat(String variant, String message) throws IOException {
    Runner ownCode = call -> Shop.call(call.name(), call.arguments());
    Runner callback = call -> callback(call.name()).call(call.arguments());
    return switch (variant) {
      case "own-loop" -> loop(message, callback, ShopHost.model(url)::call);
      case "own-model" -> {
        ChatModel decorated = new OwnModel(ShopHost.model(url));
        yield ask(Release.CURRENT.client(decorated, ToolCallingManager.builder().build()), message)
            .call()
            .content();
      }
      case "own-manager" ->
          ask(ShopHost.client(url, new OwnManager(callback)), message).call().content();
      case "own-code-manager" ->
          ask(ShopHost.client(url, new OwnManager(ownCode)), message).call().content();
      case "own-code-stream" ->
          ShopHost.whole(
              ask(ShopHost.client(url, new OwnManager(ownCode)), message).stream().content());
      case "unguarded-loop" -> loop(message, ownCode, prompt -> ShopHost.model(url).call(prompt));
      case "capped" ->
          ask(ShopHost.client(url, Release.CURRENT.capped()), message).call().content();
      case "confirming" -> confirming(message);
      case "two-servers" -> ShopHost.ask(url, message, ShopTools.ofTwoServers()).call().content();
      case "two-servers-decorated" ->
          ShopHost.ask(url, message, ShopTools.decorated(ShopTools.ofTwoServers()))
              .call()
              .content();
      default -> ShopHost.chat(url, variant, message);
    };
  }

  private static ChatClient.ChatClientRequestSpec ask(ChatClient client, String message) {
    return client.prompt(ShopHost.prompt(message, ShopTools.own(), false));
  }

  /** Two decorators of one class, around a callback of that class. */
  private static ToolCallback callback(String tool) {
    return ShopTools.decorated(ShopTools.decorated(ShopTools.own())).stream()
        .filter(callback -> callback.getToolDefinition().name().equals(tool))
        .findFirst()
        .orElseThrow();
  }

  private static String loop(String message, Runner runner, Function<Prompt, ChatResponse> model) {
    Prompt prompt = ShopHost.prompt(message, ShopTools.own(), true);
    ChatResponse answer = model.apply(prompt);
    while (answer.hasToolCalls()) {
      var history = new OwnManager(runner).executeToolCalls(prompt, answer).conversationHistory();
      prompt = new Prompt(history, prompt.getOptions());
      answer = model.apply(prompt);
    }
    return answer.getResult().getOutput().getText();
  }

  /** Ada asks, and someone else rejects the call {@code c1}. */
  private static String confirming(String message) {
    SecurityContextHolder.getContext().setAuthentication(DetailsHost.ada());
    try {
      return ConfirmingLoop.chat(
          url,
          message,
          request ->
              request.advisors(advisors -> advisors.param("chat_memory_conversation_id", "chat-3")),
          call -> !call.id().equals("c1"));
    } finally {
      SecurityContextHolder.clearContext();
    }
  }
}
