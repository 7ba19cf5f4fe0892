package host.springai;

import java.util.List;
import java.util.Map;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.api.OpenAiApi;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;

public final class OneOne implements Release {
  @Override
  public boolean isLatest() {
    return false;
  }

  @Override
  public ChatModel model(String url, ToolCallbackResolver resolver) {
    return OpenAiChatModel.builder()
        .openAiApi(OpenAiApi.builder().baseUrl(url.replace("/v1", "")).apiKey("none").build())
        .defaultOptions(OpenAiChatOptions.builder().model("asked-for").build())
        .toolCallingManager(ToolCallingManager.builder().toolCallbackResolver(resolver).build())
        .build();
  }

  @Override
  public ChatClient client(ChatModel model, ToolCallbackResolver resolver) {
    return ChatClient.create(model);
  }

  @Override
  public ChatOptions options(
      List<ToolCallback> tools, Map<String, String> headers, boolean byHand) {
    return OpenAiChatOptions.builder()
        .toolCallbacks(tools)
        .httpHeaders(headers)
        .internalToolExecutionEnabled(!byHand)
        .build();
  }
}
