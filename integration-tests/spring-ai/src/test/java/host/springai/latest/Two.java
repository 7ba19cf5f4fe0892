package host.springai.latest;

import host.springai.Release;
import java.util.List;
import java.util.Map;
import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.ToolCallingAdvisor;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallLimitBehavior;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.ollama.OllamaChatModel;
import org.springframework.ai.ollama.api.OllamaApi;
import org.springframework.ai.ollama.api.OllamaChatOptions;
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
  public ChatModel model(String url, ToolCallingManager manager) {
    return OpenAiChatModel.builder()
        .options(OpenAiChatOptions.builder().baseUrl(url).apiKey("none").model("asked-for").build())
        .build();
  }

  @Override
  public ChatModel provider(String name, String host) {
    return switch (name) {
      case "anthropic" ->
          AnthropicChatModel.builder()
              .options(
                  AnthropicChatOptions.builder()
                      .baseUrl(host)
                      .apiKey("none")
                      .thinkingEnabled(1024)
                      .build())
              .build();
      case "gemini" ->
          GoogleGenAiChatModel.builder()
              .genAiClient(Release.gemini(host))
              .options(GoogleGenAiChatOptions.builder().model("asked-for").build())
              .build();
      case "ollama" ->
          OllamaChatModel.builder()
              .ollamaApi(OllamaApi.builder().baseUrl(host).build())
              .options(OllamaChatOptions.builder().model("asked-for").build())
              .build();
      default -> throw new IllegalArgumentException(name);
    };
  }

  @Override
  public ToolCallingManager manager(ToolCallbackResolver resolver) {
    return ToolCallingManager.builder()
        .toolCallbackResolver(resolver)
        .resolutionFallbackEnabled(true)
        .build();
  }

  @Override
  public ToolCallingManager capped() {
    return ToolCallingManager.builder()
        .maxCallsPerTool(1)
        .onLimitExceeded(ToolCallLimitBehavior.RETURN_ERROR_RESPONSE)
        .build();
  }

  @Override
  public ChatClient client(ChatModel model, ToolCallingManager manager) {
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
