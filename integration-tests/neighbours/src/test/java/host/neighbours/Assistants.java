package host.neighbours;

import deliberate.internal.harness.Shop;
import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** A LangChain4j application, on the calling thread or on virtual ones. */
public final class Assistants {
  public interface Assistant {
    String chat(String message);
  }

  public static class Tools {
    @Tool("Refunds an order")
    public String refund(String order, double amount) {
      return Shop.refund(order, amount);
    }

    @Tool("Wipes something")
    public String wipe(String target) {
      return Shop.wipe(target);
    }

    @Tool("Names the kind of its thread")
    public String thread() {
      return Thread.currentThread().getClass().getSimpleName();
    }
  }

  private Assistants() {}

  public static void main(String[] args) {
    Shop.serve(args, (url, variant, message) -> chat(builder(url), variant, message));
  }

  static AiServices<Assistant> builder(String url) {
    return AiServices.builder(Assistant.class)
        .chatModel(OpenAiChatModel.builder().baseUrl(url).apiKey("none").modelName("any").build())
        .tools(new Tools());
  }

  private static String chat(AiServices<Assistant> builder, String variant, String message)
      throws Exception {
    if (!variant.equals("virtual")) {
      return builder.build().chat(message);
    }
    var threads =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    Assistant assistant = builder.executeToolsConcurrently(threads).build();
    var chats =
        IntStream.range(0, 50)
            .<Callable<String>>mapToObj(i -> () -> assistant.chat(message + i))
            .toList();
    for (var answer : threads.invokeAll(chats)) {
      answer.get();
    }
    return "all";
  }
}
