package host.google;

import com.google.adk.models.BaseLlm;
import com.google.adk.models.BaseLlmConnection;
import com.google.adk.models.LlmRequest;
import com.google.adk.models.LlmResponse;
import com.google.genai.types.Content;
import com.google.genai.types.FunctionCall;
import com.google.genai.types.Part;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.openai.OpenAiChatModel;
import io.reactivex.rxjava3.core.Flowable;

/** An ADK model that asks through LangChain4j, which has a model hook of its own. */
final class LangChain4jModel extends BaseLlm {
  private final ChatModel model;

  LangChain4jModel(String url) {
    super("asked-for");
    model = OpenAiChatModel.builder().baseUrl(url).apiKey("none").modelName(model()).build();
  }

  @Override
  public Flowable<LlmResponse> generateContent(LlmRequest request, boolean stream) {
    var messages = request.contents().stream().map(LangChain4jModel::message).toList();
    var tools =
        request.tools().keySet().stream()
            .map(name -> ToolSpecification.builder().name(name).build())
            .toList();
    AiMessage answer =
        model
            .chat(ChatRequest.builder().messages(messages).toolSpecifications(tools).build())
            .aiMessage();
    Part part =
        answer.hasToolExecutionRequests()
            ? call(answer.toolExecutionRequests().get(0))
            : Part.fromText(answer.text());
    return Flowable.just(
        LlmResponse.builder().content(Content.builder().role("model").parts(part).build()).build());
  }

  @Override
  public BaseLlmConnection connect(LlmRequest request) {
    throw new UnsupportedOperationException();
  }

  private static Part call(ToolExecutionRequest chosen) {
    var call = FunctionCall.fromJson("{\"args\":" + chosen.arguments() + "}").toBuilder();
    return Part.builder().functionCall(call.id(chosen.id()).name(chosen.name())).build();
  }

  private static ChatMessage message(Content content) {
    Part part = content.parts().orElseThrow().get(0);
    if (part.functionCall().isPresent()) {
      FunctionCall call = part.functionCall().get();
      return AiMessage.from(
          ToolExecutionRequest.builder()
              .id(call.id().orElseThrow())
              .name(call.name().orElseThrow())
              .arguments("{}")
              .build());
    }
    return part.functionResponse()
        .<ChatMessage>map(
            result ->
                ToolExecutionResultMessage.from(
                    result.id().orElseThrow(), result.name().orElseThrow(), result.toJson()))
        .orElseGet(() -> UserMessage.from(content.text()));
  }
}
