package host.langchain4j.latest;

import deliberate.internal.harness.Shop;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.bedrock.BedrockChatModel;
import dev.langchain4j.model.bedrock.BedrockStreamingChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiStreamingChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.ollama.OllamaStreamingChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiResponsesChatModel;
import dev.langchain4j.model.openai.OpenAiResponsesStreamingChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import dev.langchain4j.service.AiServices;
import host.langchain4j.ShopHost;
import host.langchain4j.ShopHost.Assistant;
import host.langchain4j.ShopTools;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.http.Protocol;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;

/** One AI service over each provider's client. A variant is a provider, perhaps with a suffix. */
public final class ProviderHost {
  public static final String STREAMED = "-streamed";

  private static final String MODEL = "asked-for";
  private static final Map<String, Assistant> ASSISTANTS = new HashMap<>();

  private ProviderHost() {}

  public static void main(String[] args) {
    Shop.serve(args, ProviderHost::chat);
  }

  private static String chat(String url, String variant, String message) {
    Assistant assistant = ASSISTANTS.computeIfAbsent(variant, unused -> assistant(url, variant));
    return variant.endsWith(STREAMED)
        ? ShopHost.stream(assistant, message)
        : assistant.chat(message);
  }

  private static Assistant assistant(String url, String variant) {
    var service = AiServices.builder(Assistant.class).tools(new ShopTools());
    return variant.endsWith(STREAMED)
        ? service.streamingChatModel(streaming(url, variant.replace(STREAMED, ""))).build()
        : service.chatModel(blocking(url, variant)).build();
  }

  private static ChatModel blocking(String url, String provider) {
    return switch (provider) {
      case "anthropic" ->
          AnthropicChatModel.builder().baseUrl(url).apiKey("none").modelName(MODEL).build();
      case "gemini" ->
          GoogleAiGeminiChatModel.builder().baseUrl(url).apiKey("none").modelName(MODEL).build();
      case "ollama" -> OllamaChatModel.builder().baseUrl(url).modelName(MODEL).build();
      case "strict" ->
          OpenAiChatModel.builder()
              .baseUrl(url)
              .apiKey("none")
              .modelName(MODEL)
              .strictTools(true)
              .build();
      case "responses" ->
          OpenAiResponsesChatModel.builder().baseUrl(url).apiKey("none").modelName(MODEL).build();
      case "bedrock" ->
          BedrockChatModel.builder()
              .client(at(url, BedrockRuntimeClient.builder()).build())
              .region(Region.US_EAST_1)
              .modelId(MODEL)
              .build();
      default -> throw new IllegalArgumentException(provider);
    };
  }

  private static StreamingChatModel streaming(String url, String provider) {
    return switch (provider) {
      case "anthropic" ->
          AnthropicStreamingChatModel.builder()
              .baseUrl(url)
              .apiKey("none")
              .modelName(MODEL)
              .build();
      case "gemini" ->
          GoogleAiGeminiStreamingChatModel.builder()
              .baseUrl(url)
              .apiKey("none")
              .modelName(MODEL)
              .build();
      case "ollama" -> OllamaStreamingChatModel.builder().baseUrl(url).modelName(MODEL).build();
      case "strict" ->
          OpenAiStreamingChatModel.builder()
              .baseUrl(url)
              .apiKey("none")
              .modelName(MODEL)
              .strictTools(true)
              .build();
      case "responses" ->
          OpenAiResponsesStreamingChatModel.builder()
              .baseUrl(url)
              .apiKey("none")
              .modelName(MODEL)
              .build();
      case "bedrock" -> {
        var http = NettyNioAsyncHttpClient.builder().protocol(Protocol.HTTP1_1);
        var client = at(url, BedrockRuntimeAsyncClient.builder()).httpClientBuilder(http).build();
        yield BedrockStreamingChatModel.builder()
            .client(client)
            .region(Region.US_EAST_1)
            .modelId(MODEL)
            .build();
      }
      default -> throw new IllegalArgumentException(provider);
    };
  }

  private static <B extends AwsClientBuilder<B, ?>> B at(String url, B client) {
    var credentials = StaticCredentialsProvider.create(AwsBasicCredentials.create("none", "none"));
    return client
        .endpointOverride(URI.create(url))
        .region(Region.US_EAST_1)
        .credentialsProvider(credentials);
  }
}
