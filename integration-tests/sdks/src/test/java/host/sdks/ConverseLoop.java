package host.sdks;

import com.fasterxml.jackson.databind.JsonNode;
import deliberate.internal.harness.ScriptedModel;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.document.Document;
import software.amazon.awssdk.http.Protocol;
import software.amazon.awssdk.http.nio.netty.NettyNioAsyncHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeAsyncClient;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseRequest;
import software.amazon.awssdk.services.bedrockruntime.model.ConverseStreamResponseHandler;
import software.amazon.awssdk.services.bedrockruntime.model.Message;
import software.amazon.awssdk.services.bedrockruntime.model.Tool;
import software.amazon.awssdk.services.bedrockruntime.model.ToolConfiguration;
import software.amazon.awssdk.services.bedrockruntime.model.ToolInputSchema;
import software.amazon.awssdk.services.bedrockruntime.model.ToolResultContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ToolUseBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ToolUseBlockStart;

/** Hand-written loops on Bedrock's Converse and ConverseStream. */
final class ConverseLoop {
  private static BedrockRuntimeClient sync;
  private static BedrockRuntimeAsyncClient async;

  private ConverseLoop() {}

  static String chat(String url, String variant, String message) {
    if (variant.equals("converse-invoke")) {
      var body = SdkBytes.fromUtf8String(message.endsWith("tools") ? "{\"tools\": [{}]}" : "{}");
      return local(BedrockRuntimeClient.builder(), url)
          .build()
          .invokeModel(request -> request.modelId("scripted").body(body))
          .contentType();
    }
    var tools =
        ToolConfiguration.builder()
            .tools(SdkHost.PARAMETERS.keySet().stream().map(ConverseLoop::tool).toList())
            .build();
    List<Message> messages =
        new ArrayList<>(List.of(message("user", List.of(ContentBlock.fromText(message)))));
    while (true) {
      Message answer =
          ask(
              url,
              variant,
              ConverseRequest.builder()
                  .modelId("scripted")
                  .messages(messages)
                  .toolConfig(tools)
                  .build());
      if (answer.content().get(0).text() != null) {
        return answer.content().get(0).text();
      }
      List<ContentBlock> results = new ArrayList<>();
      for (ContentBlock block : answer.content()) {
        ToolUseBlock use = block.toolUse();
        Object input = use.input() == null ? null : use.input().unwrap();
        String told =
            new LoopTools().run(variant, use.name(), ScriptedModel.JSON.valueToTree(input));
        results.add(
            ContentBlock.fromToolResult(
                result ->
                    result
                        .toolUseId(use.toolUseId())
                        .content(ToolResultContentBlock.fromText(told))));
      }
      messages.addAll(List.of(answer, message("user", results)));
    }
  }

  private static Message ask(String url, String variant, ConverseRequest request) {
    if (!variant.contains("-async") && !variant.contains("-stream")) {
      sync = sync == null ? local(BedrockRuntimeClient.builder(), url).build() : sync;
      return sync.converse(request).output().message();
    }
    if (async == null) {
      async =
          local(BedrockRuntimeAsyncClient.builder(), url)
              .httpClientBuilder(NettyNioAsyncHttpClient.builder().protocol(Protocol.HTTP1_1))
              .build();
    }
    return variant.contains("-stream")
        ? stream(request)
        : async.converse(request).join().output().message();
  }

  private static Message stream(ConverseRequest request) {
    Map<Integer, ToolUseBlockStart> starts = new HashMap<>();
    Map<Integer, String> texts = new TreeMap<>();
    var visitor =
        ConverseStreamResponseHandler.Visitor.builder()
            .onContentBlockStart(
                event -> starts.put(event.contentBlockIndex(), event.start().toolUse()))
            .onContentBlockDelta(
                event ->
                    texts.merge(
                        event.contentBlockIndex(),
                        event.delta().text() != null
                            ? event.delta().text()
                            : event.delta().toolUse().input(),
                        String::concat));
    async
        .converseStream(
            streamed ->
                streamed
                    .modelId(request.modelId())
                    .messages(request.messages())
                    .toolConfig(request.toolConfig()),
            ConverseStreamResponseHandler.builder().subscriber(visitor.build()).build())
        .join();
    List<ContentBlock> blocks = new ArrayList<>();
    texts.forEach(
        (index, text) -> {
          ToolUseBlockStart start = starts.get(index);
          blocks.add(
              start == null
                  ? ContentBlock.fromText(text)
                  : ContentBlock.fromToolUse(
                      use ->
                          use.toolUseId(start.toolUseId()).name(start.name()).input(input(text))));
        });
    return message("assistant", blocks);
  }

  private static <B extends AwsClientBuilder<B, ?>> B local(B builder, String url) {
    return builder
        .endpointOverride(URI.create(url))
        .region(Region.US_EAST_1)
        .credentialsProvider(
            StaticCredentialsProvider.create(AwsBasicCredentials.create("none", "none")));
  }

  private static Message message(String role, List<ContentBlock> content) {
    return Message.builder().role(role).content(content).build();
  }

  private static Tool tool(String name) {
    JsonNode schema =
        ScriptedModel.JSON.valueToTree(
            Map.of("type", "object", "properties", SdkHost.PARAMETERS.get(name)));
    return Tool.fromToolSpec(
        spec -> spec.name(name).inputSchema(ToolInputSchema.fromJson(document(schema))));
  }

  private static Document input(String text) {
    try {
      return document(ScriptedModel.parse(text.isEmpty() ? "{}" : text));
    } catch (UncheckedIOException broken) {
      return Document.fromString(text);
    }
  }

  private static Document document(JsonNode json) {
    if (!json.isObject()) {
      return json.isNumber()
          ? Document.fromNumber(json.asText())
          : Document.fromString(json.asText());
    }
    Map<String, Document> members = new LinkedHashMap<>();
    json.fieldNames().forEachRemaining(name -> members.put(name, document(json.get(name))));
    return Document.fromMap(members);
  }
}
