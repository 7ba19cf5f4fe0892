package example.shop;

import deliberate.api.Approval;
import deliberate.api.Approvals;
import java.util.List;
import java.util.Objects;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** The agent guards {@code /chat}'s tools, and the starter's filter guards {@code /tools}. */
@RestController
@SpringBootApplication
public class Shop {
  record Arguments(String order, double amount, String customer) {}

  record Call(String name, Arguments arguments) {}

  private final ShopTools tools = new ShopTools();
  private final ChatClient assistant;
  private final Approvals approvals;

  Shop(ChatClient.Builder builder, Approvals approvals) {
    this.assistant = builder.defaultTools(tools).build();
    this.approvals = approvals;
  }

  public static void main(String[] args) {
    SpringApplication.run(Shop.class, args);
  }

  @PostMapping(path = "/chat", produces = "text/plain")
  String chat(@RequestBody String message) {
    return Objects.requireNonNullElse(assistant.prompt(message).call().content(), "");
  }

  @PostMapping(path = "/tools", produces = "text/plain")
  String call(@RequestBody Call call) {
    return switch (call.name()) {
      case "refund" -> tools.refund(call.arguments().order(), call.arguments().amount());
      case "deleteCustomer" -> tools.deleteCustomer(call.arguments().customer());
      default -> throw new ResponseStatusException(HttpStatus.NOT_FOUND);
    };
  }

  @GetMapping("/held")
  List<String> held() {
    return approvals.pending().stream().map(Approval::id).toList();
  }
}
