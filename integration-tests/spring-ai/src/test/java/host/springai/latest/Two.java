package host.springai.latest;

import host.springai.Release;
import java.util.List;
import java.util.Map;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.augment.AugmentedToolCallback;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;

public final class Two implements Release {
  public record Thinking(String thought) {}

  @Override
  public List<ToolCallback> augmented(List<ToolCallback> tools) {
    return tools.stream()
        .<ToolCallback>map(tool -> new AugmentedToolCallback<>(tool, Thinking.class, null, true))
        .toList();
  }

  @Override
  public boolean isLatest() {
    return true;
  }

  @Override
  public ChatModel model(String url, ToolCallbackResolver resolver) {
    return OpenAiChatModel.builder()
        .options(OpenAiChatOptions.builder().baseUrl(url).apiKey("none").model("asked-for").build())
        .build();
  }

  @Override
  public ChatClient client(ChatModel model, ToolCallbackResolver resolver) {
    ToolCallingManager manager =
        ToolCallingManager.builder()
            .toolCallbackResolver(resolver)
            .resolutionFallbackEnabled(true)
            .build();
    return ChatClient.builder(model)
        .defaultAdvisors(ToolCallingAdvisor.builder().toolCallingManager(manager).build())
        .build();
  }

  @Override
  public ChatOptions options(
      List<ToolCallback> tools, Map<String, String> headers, boolean byHand) {
    return OpenAiChatOptions.builder()
        .model("asked-for")
        .toolCallbacks(tools)
        .customHeaders(headers)
        .build();
  }
}
