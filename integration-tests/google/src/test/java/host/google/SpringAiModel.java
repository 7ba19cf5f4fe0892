package host.google;

import com.google.adk.models.BaseLlm;
import com.google.adk.models.BaseLlmConnection;
import com.google.adk.models.LlmRequest;
import com.google.adk.models.LlmResponse;
import com.google.genai.types.Content;
import com.google.genai.types.FunctionCall;
import com.google.genai.types.Part;
import io.reactivex.rxjava3.core.Flowable;
import java.util.List;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.api.OpenAiApi;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.web.client.RestClient;

/** An ADK model that asks through Spring AI, which has a model hook of its own. */
final class SpringAiModel extends BaseLlm {
  private final ChatModel model;

  SpringAiModel(String url) {
    super("asked-for");
    var http = RestClient.builder().requestFactory(new SimpleClientHttpRequestFactory());
    var api =
        OpenAiApi.builder()
            .baseUrl(url)
            .completionsPath("/chat/completions")
            .apiKey("none")
            .restClientBuilder(http);
    model = OpenAiChatModel.builder().openAiApi(api.build()).build();
  }

  @Override
  public Flowable<LlmResponse> generateContent(LlmRequest request, boolean stream) {
    var messages = request.contents().stream().map(SpringAiModel::message).toList();
    var options = OpenAiChatOptions.builder().model(model()).internalToolExecutionEnabled(false);
    AssistantMessage answer =
        model.call(new Prompt(messages, options.build())).getResult().getOutput();
    Part part = Part.fromText(String.valueOf(answer.getText()));
    for (var chosen : answer.getToolCalls()) {
      var call = FunctionCall.fromJson("{\"args\":" + chosen.arguments() + "}").toBuilder();
      part = Part.builder().functionCall(call.id(chosen.id()).name(chosen.name())).build();
    }
    return Flowable.just(
        LlmResponse.builder().content(Content.builder().role("model").parts(part).build()).build());
  }

  @Override
  public BaseLlmConnection connect(LlmRequest request) {
    throw new UnsupportedOperationException();
  }

  private static Message message(Content content) {
    Part part = content.parts().orElseThrow().get(0);
    if (part.functionCall().isPresent()) {
      FunctionCall call = part.functionCall().get();
      var asked =
          new AssistantMessage.ToolCall(
              call.id().orElseThrow(), "function", call.name().orElseThrow(), "{}");
      return AssistantMessage.builder().content("").toolCalls(List.of(asked)).build();
    }
    return part.functionResponse()
        .map(
            result ->
                new ToolResponse(
                    result.id().orElseThrow(), result.name().orElseThrow(), result.toJson()))
        .<Message>map(result -> ToolResponseMessage.builder().responses(List.of(result)).build())
        .orElseGet(() -> new UserMessage(content.text()));
  }
}
