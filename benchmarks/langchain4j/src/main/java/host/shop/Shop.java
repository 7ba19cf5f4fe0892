package host.shop;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;

/** Takes the model's URL and one message, prints the answer, and waits for its input to end. */
public final class Shop {
  public interface Assistant {
    String chat(String message);
  }

  @Tool("Refunds an order")
  public String refund(String order, double amount) {
    return "refunded " + order;
  }

  public static void main(String[] args) throws Exception {
    var model = OpenAiChatModel.builder().baseUrl(args[0]).apiKey("none").modelName("m").build();
    var assistant = AiServices.builder(Assistant.class).chatModel(model).tools(new Shop()).build();
    System.out.println(assistant.chat(args[1]));
    System.in.read();
    System.exit(0);
  }
}
