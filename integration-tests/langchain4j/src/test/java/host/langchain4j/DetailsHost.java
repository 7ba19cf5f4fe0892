package host.langchain4j;

import deliberate.internal.harness.Shop;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.MemoryId;
import dev.langchain4j.service.TokenStream;
import dev.langchain4j.service.UserMessage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.MDC;

/** The less usual things that LangChain4j applications do. */
public final class DetailsHost {
  private static final ExecutorService POOL = Executors.newSingleThreadExecutor();

  public interface Remembering {
    TokenStream stream(@MemoryId String conversation, @UserMessage String message);
  }

  public enum Target {
    STAGING,
    PRODUCTION
  }

  public static class Ledger {
    public String post(String account, double amount) {
      return Shop.ran("posted " + account + " " + amount);
    }
  }

  public static class Tools {
    private final String url;

    Tools(String url) {
      this.url = url;
    }

    @Tool
    public String deploy(Target target) {
      return Shop.ran("deployed " + target);
    }

    @Tool
    public String settle(@ToolMemoryId String memory, double amount) {
      return new Ledger().post("cash", amount);
    }

    @Tool
    public String delegate(String message) {
      return ShopHost.chat(url, "annotated", message);
    }
  }

  private DetailsHost() {}

  public static void main(String[] args) {
    Shop.serve(args, DetailsHost::chat);
  }

  private static String chat(String url, String variant, String message) throws Exception {
    return switch (variant) {
      case "details" ->
          ShopHost.service(url).tools(new ShopTools(), new Tools(url)).build().chat(message);
      case "rethrow" ->
          ShopHost.service(url)
              .tools(new ShopTools())
              .toolExecutionErrorHandler(
                  (error, context) -> {
                    throw (RuntimeException) error;
                  })
              .build()
              .chat(message);
      case "threads" -> threads(url, message);
      default -> ShopHost.chat(url, variant, message);
    };
  }

  private static String threads(String url, String message) throws Exception {
    Remembering assistant =
        AiServices.builder(Remembering.class)
            .streamingChatModel(ShopHost.streamingModel(url))
            .chatMemoryProvider(id -> MessageWindowChatMemory.withMaxMessages(100))
            .tools(new ShopTools())
            .executeToolsConcurrently(POOL)
            .build();
    // Made before there is a user, since this MDC is inherited by new threads.
    POOL.submit(() -> {}).get();
    String answer;
    try (MDC.MDCCloseable unused = MDC.putCloseable("userId", "user-7")) {
      answer = ShopHost.await(assistant.stream("chat-1", message));
    }
    POOL.submit(() -> new Ledger().post("afterwards", 1)).get();
    return answer;
  }
}
