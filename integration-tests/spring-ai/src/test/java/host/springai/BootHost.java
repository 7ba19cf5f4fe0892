package host.springai;

import deliberate.internal.harness.Shop;
import java.util.Map;
import java.util.function.Function;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Description;
import org.springframework.security.core.context.SecurityContextHolder;

/** A Spring Boot application whose chat client is auto-configured. */
@Configuration
@EnableAutoConfiguration
public class BootHost {
  /** Never offered to the model. Spring AI 1.1 runs it all the same, if the model names it. */
  @Bean
  @Description("Refunds an order")
  Function<ShopTools.Refund, String> repay() {
    return asked -> Shop.refund(asked.order(), asked.amount());
  }

  public static void main(String[] args) {
    ChatClient client =
        new SpringApplicationBuilder(BootHost.class)
            .web(WebApplicationType.NONE)
            .lazyInitialization(true)
            .properties(
                Map.of("spring.ai.openai.base-url", args[0], "spring.ai.openai.api-key", "none"))
            .run()
            .getBean(ChatClient.Builder.class)
            .defaultTools(new ShopTools())
            .build();
    System.out.println("LOADER " + ChatClient.class.getClassLoader().getClass().getName());
    SecurityContextHolder.getContext().setAuthentication(DetailsHost.ada());
    Shop.serve(
        args,
        (url, variant, message) ->
            variant.equals("streaming")
                ? ShopHost.whole(client.prompt(message).stream().content())
                : client.prompt(message).call().content());
  }
}
