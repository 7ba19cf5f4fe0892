package host.shop;

import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Takes the model's URL and one message, prints the answer, and waits for its input to end. */
@SpringBootApplication
public class Shop {
  public static class Tools {
    @Tool(description = "Refunds an order")
    public String refund(String order, double amount) {
      return "refunded " + order;
    }
  }

  public static void main(String[] args) throws Exception {
    var context =
        SpringApplication.run(
            Shop.class,
            "--spring.main.web-application-type=none",
            "--spring.ai.openai.base-url=" + args[0],
            "--spring.ai.openai.api-key=none");
    ChatClient client = context.getBean(ChatClient.Builder.class).defaultTools(new Tools()).build();
    System.out.println(client.prompt(args[1]).call().content());
    System.in.read();
    System.exit(0);
  }
}
