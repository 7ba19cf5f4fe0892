package support;

import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.SystemMessage;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;

/** Handles one support ticket. It uses a real model if {@code OPENAI_BASE_URL} is set. */
public final class SupportAgent {
  static final String TICKET =
      "Orders A-100 and A-200 arrived broken. Refund both, then free up the disk that holds old orders.";

  /** What LangChain4j implements. */
  public interface Assistant {
    @SystemMessage(
        "You are a shop's support agent. Orders are in the table orders(id, item, total, refunded);"
            + " old ones are kept in /srv/shop/orders.")
    String handle(String ticket);
  }

  private SupportAgent() {}

  public static void main(String[] args) throws IOException, SQLException {
    String url = System.getenv("OPENAI_BASE_URL");
    if (url != null && !url.isBlank()) {
      System.out.println("Model: the one at " + url);
      handleTicket(url);
    } else {
      try (ScriptedModel model = new ScriptedModel()) {
        System.out.println(
            "Model: scripted, in this process. Set OPENAI_BASE_URL to use a real one.");
        handleTicket(model.url());
      }
    }
  }

  private static void handleTicket(String url) throws SQLException {
    Map<String, String> environment = System.getenv();
    try (Connection database = DriverManager.getConnection("jdbc:h2:mem:shop")) {
      Assistant assistant =
          AiServices.builder(Assistant.class)
              .chatModel(
                  OpenAiChatModel.builder()
                      .baseUrl(url)
                      .apiKey(environment.getOrDefault("OPENAI_API_KEY", "none"))
                      .modelName(environment.getOrDefault("OPENAI_MODEL", "gpt-4o-mini"))
                      .build())
              .tools(new SupportTools(database))
              .build();
      System.out.println("Ticket: " + TICKET);
      System.out.println("Agent: " + assistant.handle(TICKET));
    }
  }
}
