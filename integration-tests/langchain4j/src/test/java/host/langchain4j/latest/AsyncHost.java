package host.langchain4j.latest;

import deliberate.internal.harness.Shop;
import dev.langchain4j.agent.tool.CompensateFor;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import host.langchain4j.ShopHost;
import host.langchain4j.ShopTools;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;

public final class AsyncHost {
  public interface Assistant {
    CompletableFuture<String> later(String message);

    Flow.Publisher<String> publish(String message);
  }

  public static final class UndoableTools extends ShopTools {
    @CompensateFor("refund")
    public void chargeAgain(String order, double amount) {
      Shop.ran("charged " + order + " " + amount);
    }
  }

  private AsyncHost() {}

  public static void main(String[] args) {
    Shop.serve(args, AsyncHost::chat);
  }

  private static String chat(String url, String variant, String message) {
    if (variant.equals("undoing")) {
      return ShopHost.service(url)
          .tools(new UndoableTools())
          .compensateOnToolErrors(true)
          .build()
          .chat(message);
    }
    Assistant assistant =
        AiServices.builder(Assistant.class)
            .chatModel(ShopHost.model(url))
            .streamingChatModel(ShopHost.streamingModel(url))
            .tools(new ShopTools())
            .toolExecutionErrorHandler((error, context) -> ToolErrorHandlerResult.text("it failed"))
            .build();
    return variant.equals("future")
        ? assistant.later(message).join()
        : join(assistant.publish(message));
  }

  private static String join(Flow.Publisher<String> parts) {
    CompletableFuture<String> whole = new CompletableFuture<>();
    StringBuilder text = new StringBuilder();
    parts.subscribe(
        new Flow.Subscriber<>() {
          @Override
          public void onSubscribe(Flow.Subscription subscription) {
            subscription.request(Long.MAX_VALUE);
          }

          @Override
          public void onNext(String part) {
            text.append(part);
          }

          @Override
          public void onError(Throwable error) {
            whole.completeExceptionally(error);
          }

          @Override
          public void onComplete() {
            whole.complete(text.toString());
          }
        });
    return whole.join();
  }
}
