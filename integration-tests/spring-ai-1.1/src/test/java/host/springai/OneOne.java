package host.springai;

import io.micrometer.observation.ObservationRegistry;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.anthropic.api.AnthropicApi;
import org.springframework.ai.bedrock.converse.BedrockChatOptions;
import org.springframework.ai.bedrock.converse.BedrockProxyChatModel;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.ollama.OllamaChatModel;
import org.springframework.ai.ollama.api.OllamaApi;
import org.springframework.ai.ollama.api.OllamaChatOptions;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.api.OpenAiApi;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.resolution.ToolCallbackResolver;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.http.Protocol;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;

public final class OneOne implements Release {
  @Override
  public boolean isLatest() {
    return false;
  }

  @Override
  public ChatModel model(String url, ToolCallingManager manager) {
    return OpenAiChatModel.builder()
        .openAiApi(OpenAiApi.builder().baseUrl(url.replace("/v1", "")).apiKey("none").build())
        .defaultOptions(OpenAiChatOptions.builder().model("asked-for").build())
        .toolCallingManager(manager)
        .build();
  }

  @Override
  public ChatModel provider(String name, String host) {
    return switch (name) {
      case "anthropic" ->
          AnthropicChatModel.builder()
              .anthropicApi(AnthropicApi.builder().baseUrl(host).apiKey("none").build())
              .defaultOptions(
                  AnthropicChatOptions.builder()
                      .model("asked-for")
                      .maxTokens(2048)
                      .thinking(AnthropicApi.ThinkingType.ENABLED, 1024)
                      .build())
              .build();
      case "bedrock" -> bedrock(URI.create(host));
      case "gemini" ->
          GoogleGenAiChatModel.builder()
              .genAiClient(Release.gemini(host))
              .defaultOptions(GoogleGenAiChatOptions.builder().model("asked-for").build())
              .build();
      case "ollama" ->
          OllamaChatModel.builder()
              .ollamaApi(OllamaApi.builder().baseUrl(host).build())
              .defaultOptions(OllamaChatOptions.builder().model("asked-for").build())
              .build();
      default -> throw new IllegalArgumentException(name);
    };
  }

  /** All is stated, so that the SDK looks for no region or credentials. */
  private static ChatModel bedrock(URI host) {
    System.setProperty("aws.region", "us-east-1");
    System.setProperty("aws.disableEc2Metadata", "true");
    var credentials = StaticCredentialsProvider.create(AwsBasicCredentials.create("none", "none"));
    return new BedrockProxyChatModel(
        BedrockRuntimeClient.builder()
            .endpointOverride(host)
            .region(Region.US_EAST_1)
            .credentialsProvider(credentials)
            .build(),
        BedrockRuntimeAsyncClient.builder()
            .endpointOverride(host)
            .region(Region.US_EAST_1)
            .credentialsProvider(credentials)
            .httpClientBuilder(NettyNioAsyncHttpClient.builder().protocol(Protocol.HTTP1_1))
            .build(),
        BedrockChatOptions.builder().model("asked-for").build(),
        ObservationRegistry.NOOP,
        ToolCallingManager.builder().build());
  }

  @Override
  public ToolCallingManager manager(ToolCallbackResolver resolver) {
    return ToolCallingManager.builder().toolCallbackResolver(resolver).build();
  }

  @Override
  public ChatClient client(ChatModel model, ToolCallingManager manager) {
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
