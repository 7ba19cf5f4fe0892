package example.privacy;

import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import java.util.Map;

/** Gives the support agent one request, which is the program's argument. */
public final class Support {
  /** The agent. */
  public interface Assistant {
    String reply(String message);
  }

  private Support() {}

  public static void main(String[] args) {
    Map<String, String> environment = System.getenv();
    OpenAiChatModel model =
        OpenAiChatModel.builder()
            .baseUrl(environment.get("OPENAI_BASE_URL"))
            .apiKey(environment.get("OPENAI_API_KEY"))
            .modelName(environment.get("OPENAI_MODEL"))
            .build();
    Assistant assistant =
        AiServices.builder(Assistant.class).chatModel(model).tools(new SupportTools()).build();
    System.out.println(assistant.reply(args[0]));
  }
}
