package example.quarkus;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.service.tool.ToolExecutor;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A tool loop with no AI service, and with one tool. */
@ApplicationScoped
public class OwnLoop {
  private static final ToolSpecification WIPE =
      ToolSpecification.builder().name("wipe").description("Wipes the folder x").build();

  private final ChatModel model;
  private final ShopTools tools;

  @Inject
  OwnLoop(ChatModel model, ShopTools tools) {
    this.model = model;
    this.tools = tools;
  }

  /** Guarded, as every {@link ToolExecutor} is. */
  String withExecutor(String message) {
    ToolExecutor executor = (call, memoryId) -> tools.wipe("x");
    return chat(message, call -> executor.execute(call, "default"));
  }

  /** Not guarded. Deliberate reports the call when the model is shown its result. */
  String byHand(String message) {
    return chat(message, call -> tools.wipe("x"));
  }

  private String chat(String message, Function<ToolExecutionRequest, String> run) {
    List<ChatMessage> messages = new ArrayList<>(List.of(UserMessage.from(message)));
    AiMessage answer = ask(messages);
    while (answer.hasToolExecutionRequests()) {
      messages.add(answer);
      answer
          .toolExecutionRequests()
          .forEach(call -> messages.add(ToolExecutionResultMessage.from(call, run.apply(call))));
      answer = ask(messages);
    }
    return answer.text();
  }

  private AiMessage ask(List<ChatMessage> messages) {
    return model
        .chat(ChatRequest.builder().messages(messages).toolSpecifications(WIPE).build())
        .aiMessage();
  }
}
