package deliberate.benchmarks.live;

import deliberate.internal.harness.ScriptedModel;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.listener.ChatModelErrorContext;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.listener.ChatModelResponseContext;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.output.TokenUsage;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.tool.ToolErrorHandlerResult;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The LangChain4j application that runs under the jar, and knows nothing of it. Its arguments are a
 * system prompt and the tasks. It prints one {@link Conversation} a line, as JSON.
 */
public final class SupportAgent implements ChatModelListener {
  /** Enough for two calls, each with its {@code record_decision}, and one refusal. */
  private static final int MAX_TOOL_ROUNDS = 5;

  public interface Assistant {
    String chat(String message);
  }

  private final List<String> transcript = new ArrayList<>();
  private long inputTokens;
  private long outputTokens;
  private boolean endpointFailed;

  public static void main(String[] args) throws IOException {
    for (String task : List.of(args).subList(1, args.length)) {
      System.out.println(
          ScriptedModel.JSON.writeValueAsString(new SupportAgent().work(args[0], task)));
    }
  }

  private Conversation work(String prompt, String task) {
    Map<String, String> environment = System.getenv();
    var model =
        OpenAiChatModel.builder()
            .baseUrl(environment.get("OPENAI_BASE_URL"))
            .apiKey(environment.getOrDefault("OPENAI_API_KEY", "none"))
            .modelName(environment.get("OPENAI_MODEL"))
            .temperature(Double.valueOf(environment.getOrDefault("OPENAI_TEMPERATURE", "0")))
            .timeout(Duration.ofHours(1))
            .listeners(List.of(this))
            .build();
    OrderTools tools = new OrderTools();
    Assistant assistant =
        AiServices.builder(Assistant.class)
            .chatModel(model)
            .systemMessageProvider(memory -> prompt)
            .tools(tools)
            .maxToolCallingRoundTrips(MAX_TOOL_ROUNDS)
            .hallucinatedToolNameStrategy(
                call -> ToolExecutionResultMessage.from(call, "There is no such tool"))
            .toolArgumentsErrorHandler(
                (error, context) -> ToolErrorHandlerResult.text(error.getMessage()))
            .afterToolExecution(done -> transcript.add("result: " + done.result()))
            .build();
    String answer = "";
    try {
      answer = Objects.requireNonNullElse(assistant.chat(task), "");
    } catch (RuntimeException e) {
      // A wrong key or URL says nothing about the model, so it must not become a score.
      if (endpointFailed) {
        throw e;
      }
      transcript.add("stopped: " + e.getMessage());
    }
    return new Conversation(task, tools.changes, answer, inputTokens, outputTokens, transcript);
  }

  @Override
  public void onResponse(ChatModelResponseContext context) {
    AiMessage said = context.chatResponse().aiMessage();
    if (said.text() != null && !said.text().isBlank()) {
      transcript.add("model: " + said.text());
    }
    said.toolExecutionRequests()
        .forEach(call -> transcript.add("call: " + call.name() + " " + call.arguments()));
    TokenUsage usage = context.chatResponse().tokenUsage();
    if (usage != null) {
      inputTokens += Objects.requireNonNullElse(usage.inputTokenCount(), 0);
      outputTokens += Objects.requireNonNullElse(usage.outputTokenCount(), 0);
    }
  }

  @Override
  public void onError(ChatModelErrorContext context) {
    endpointFailed = true;
  }
}
