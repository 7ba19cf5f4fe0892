package example.refund;

import deliberate.api.Deliberate;
import deliberate.api.Principal;
import deliberate.api.Run;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import java.util.Map;

/** Answers one customer's message, and ends. Takes the customer's name and the message. */
public final class Chat {
  /** The agent. */
  public interface Assistant {
    String reply(String message);
  }

  private Chat() {}

  public static void main(String[] args) {
    Map<String, String> environment = System.getenv();
    OpenAiChatModel model =
        OpenAiChatModel.builder()
            .baseUrl(environment.get("OPENAI_BASE_URL"))
            .apiKey(environment.get("OPENAI_API_KEY"))
            .modelName(environment.get("OPENAI_MODEL"))
            .build();
    Assistant assistant =
        AiServices.builder(Assistant.class).chatModel(model).tools(new Shop()).build();
    try (Run run = Deliberate.startRun(args[1])) {
      run.principal(Principal.of(args[0]));
      System.out.println(assistant.reply(args[1]));
    }
  }
}
