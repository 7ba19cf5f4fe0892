package deliberate.decision;

import deliberate.internal.provider.JudgePrompt;
import deliberate.internal.provider.ModelAnswer;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.TokenUsage;
import java.util.Objects;

/** A LangChain4j chat model as a judge. Timeouts and retries are the model's own. */
public final class LangChain4jProvider {
  private LangChain4jProvider() {}

  public static DecisionProvider of(String name, ChatModel model) {
    return new ModelJudge(name, prompt -> ask(model, prompt), null);
  }

  private static ModelAnswer ask(ChatModel model, JudgePrompt prompt) {
    ChatRequest.Builder request =
        ChatRequest.builder()
            .messages(SystemMessage.from(prompt.system()), UserMessage.from(prompt.user()));
    if (model.supportedCapabilities().contains(Capability.RESPONSE_FORMAT_JSON_SCHEMA)) {
      JsonObjectSchema answer =
          JsonObjectSchema.builder()
              .addStringProperty("reasoning")
              .addEnumProperty("choice", prompt.choices())
              .addNumberProperty("confidence")
              .required("reasoning", "choice", "confidence")
              .build();
      request.responseFormat(
          ResponseFormat.builder()
              .type(ResponseFormatType.JSON)
              .jsonSchema(JsonSchema.builder().name("decision").rootElement(answer).build())
              .build());
    }
    ChatResponse response = model.chat(request.build());
    TokenUsage usage = Objects.requireNonNullElseGet(response.tokenUsage(), TokenUsage::new);
    return JudgePrompt.read(
        response.aiMessage().text(), usage.inputTokenCount(), usage.outputTokenCount());
  }
}
