package host.loops;

import com.fasterxml.jackson.databind.JsonNode;
import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import com.openai.core.JsonValue;
import com.openai.core.ObjectMappers;
import com.openai.helpers.ChatCompletionAccumulator;
import com.openai.models.FunctionDefinition;
import com.openai.models.FunctionParameters;
import com.openai.models.batches.BatchCreateParams;
import com.openai.models.chat.completions.ChatCompletion;
import com.openai.models.chat.completions.ChatCompletionChunk;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import com.openai.models.chat.completions.ChatCompletionTool;
import com.openai.models.chat.completions.ChatCompletionToolMessageParam;
import com.openai.models.responses.FunctionTool;
import com.openai.models.responses.Response;
import com.openai.models.responses.ResponseCreateParams;
import com.openai.models.responses.ResponseInputItem;
import com.openai.models.responses.ResponseOutputItem;
import com.openai.models.responses.ResponseStreamEvent;
import deliberate.api.Deliberate;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.Shop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Loops written by hand around the official SDK. A variant is {@code way+gate}: how the model is
 * asked, and whether a call goes through {@code run.call}, a configured method, both or neither.
 */
public final class OpenAiHost {
  /** The class to list under {@code methods:}. */
  public static final class Guarded extends Till {}

  private static final Map<String, OpenAIClient> CLIENTS = new ConcurrentHashMap<>();
  private static final Map<String, Map<String, Object>> PARAMETERS =
      new TreeMap<>(
          Map.of(
              "refund", Map.of("order", type("string"), "amount", type("number")),
              "wipe", Map.of("target", type("string")),
              "ping", Map.of(),
              "explode", Map.of()));

  private interface Tools {
    String run(String id, String tool, String arguments);
  }

  private OpenAiHost() {}

  public static void main(String[] args) {
    Shop.serve(args, OpenAiHost::chat);
  }

  private static String chat(String url, String variant, String message) {
    String way = variant.substring(0, variant.indexOf('+'));
    String gate = variant.substring(way.length() + 1);
    if (gate.equals("unread")) {
      return unread(client(url), way, message);
    }
    Till till = gate.equals("method") || gate.equals("both") ? new Guarded() : new Till();
    Tools direct = (id, tool, arguments) -> till.dispatch(tool, parse(arguments));
    if (gate.equals("method") || gate.equals("none")) {
      return loop(url, way, message, direct);
    }
    try (Run run = Deliberate.startRun(message)) {
      return loop(
          url,
          way,
          message,
          (id, tool, arguments) ->
              arguments.contains("[masked-")
                  ? run.callWith(
                      ToolCall.of(tool, arguments).withId(id),
                      given ->
                          direct.run(id, tool, ScriptedModel.JSON.valueToTree(given).toString()))
                  : run.call(
                      ToolCall.of(tool, arguments).withId(id),
                      () -> direct.run(id, tool, arguments)));
    }
  }

  /** Asks in a way whose tool calls the hook cannot read. */
  private static String unread(OpenAIClient client, String way, String message) {
    if (way.equals("batch")) {
      var batch =
          BatchCreateParams.builder()
              .inputFileId("requests")
              .endpoint(BatchCreateParams.Endpoint.V1_CHAT_COMPLETIONS)
              .completionWindow(BatchCreateParams.CompletionWindow._24H);
      return client.batches().create(batch.build()).id();
    }
    var custom = Map.of("type", "custom", "custom", Map.of("name", "wipe"));
    var request = ChatCompletionCreateParams.builder().model("asked-for").addUserMessage(message);
    request.addTool(ObjectMappers.jsonMapper().convertValue(custom, ChatCompletionTool.class));
    return client.chat().completions().create(request.build()).id();
  }

  private static JsonNode parse(String arguments) {
    JsonNode args = ScriptedModel.parse(arguments.isEmpty() ? "{}" : arguments);
    if (!args.isObject()) {
      throw new IllegalArgumentException("arguments must be an object");
    }
    return args;
  }

  private static String loop(String url, String way, String message, Tools tools) {
    Tools telling =
        (id, tool, arguments) -> {
          try {
            return tools.run(id, tool, arguments);
          } catch (RuntimeException e) {
            return String.valueOf(e.getMessage());
          }
        };
    return way.startsWith("responses")
        ? responses(client(url), way, message, telling)
        : completions(client(url), way, message, telling);
  }

  private static OpenAIClient client(String url) {
    return CLIENTS.computeIfAbsent(
        url, key -> OpenAIOkHttpClient.builder().baseUrl(url).apiKey("none").build());
  }

  private static String completions(OpenAIClient client, String way, String message, Tools tools) {
    var request = ChatCompletionCreateParams.builder().model("asked-for").addUserMessage(message);
    for (String tool : PARAMETERS.keySet()) {
      var function =
          FunctionDefinition.builder()
              .name(tool)
              .strict(tool.equals("refund"))
              .parameters(FunctionParameters.builder().additionalProperties(schema(tool)).build())
              .build();
      // Tools and calls go by way of JSON, since their classes differ between releases.
      var offered = Map.of("type", "function", "function", function);
      request.addTool(ObjectMappers.jsonMapper().convertValue(offered, ChatCompletionTool.class));
    }
    while (true) {
      var answer = complete(client, way, request.build()).choices().get(0).message();
      if (answer.toolCalls().orElse(List.of()).isEmpty()) {
        return answer.content().orElseThrow();
      }
      request.addMessage(answer);
      for (var any : answer.toolCalls().orElseThrow()) {
        JsonNode call = ObjectMappers.jsonMapper().valueToTree(any);
        String id = call.path("id").asText();
        String result =
            tools.run(
                id, call.at("/function/name").asText(), call.at("/function/arguments").asText());
        request.addMessage(
            ChatCompletionToolMessageParam.builder().toolCallId(id).content(result).build());
      }
    }
  }

  private static ChatCompletion complete(
      OpenAIClient client, String way, ChatCompletionCreateParams request) {
    var whole = ChatCompletionAccumulator.create();
    // The accumulator skips the choices of a chunk that has usage, as the script's last one does.
    Consumer<ChatCompletionChunk> gather =
        chunk -> whole.accumulate(chunk.toBuilder().usage(Optional.empty()).build());
    switch (way) {
      case "blocking" -> {
        return client.chat().completions().create(request);
      }
      case "async" -> {
        return client.async().chat().completions().create(request).join();
      }
      case "streaming" -> {
        try (var chunks = client.chat().completions().createStreaming(request)) {
          chunks.stream().forEach(gather);
        }
      }
      default ->
          client
              .async()
              .chat()
              .completions()
              .createStreaming(request)
              .subscribe(gather::accept)
              .onCompleteFuture()
              .join();
    }
    return whole.chatCompletion();
  }

  private static String responses(OpenAIClient client, String way, String message, Tools tools) {
    var request = ResponseCreateParams.builder().model("asked-for").input(message);
    for (String tool : PARAMETERS.keySet()) {
      var parameters = FunctionTool.Parameters.builder().additionalProperties(schema(tool)).build();
      request.addTool(
          FunctionTool.builder().name(tool).strict(true).parameters(parameters).build());
    }
    while (true) {
      Map<String, String> streamed = new HashMap<>();
      Response response =
          way.equals("responses")
              ? client.responses().create(request.build())
              : stream(client, request.build(), streamed);
      List<ResponseInputItem> results = new ArrayList<>();
      for (ResponseOutputItem item : response.output()) {
        if (item.isMessage()) {
          return item.asMessage().content().get(0).asOutputText().text();
        }
        var call = item.asFunctionCall();
        if (!streamed
            .getOrDefault(call.id().orElseThrow(), call.arguments())
            .equals(call.arguments())) {
          throw new IllegalStateException("the deltas differ from the whole: " + streamed);
        }
        results.add(
            ResponseInputItem.ofFunctionCallOutput(
                ResponseInputItem.FunctionCallOutput.builder()
                    .callId(call.callId())
                    .output(tools.run(call.callId(), call.name(), call.arguments()))
                    .build()));
      }
      request.previousResponseId(response.id()).inputOfResponse(results);
    }
  }

  private static Response stream(
      OpenAIClient client, ResponseCreateParams request, Map<String, String> deltas) {
    try (var stream = client.responses().createStreaming(request)) {
      List<ResponseStreamEvent> events = stream.stream().toList();
      for (ResponseStreamEvent event : events) {
        event
            .functionCallArgumentsDelta()
            .ifPresent(delta -> deltas.merge(delta.itemId(), delta.delta(), String::concat));
      }
      return events.get(events.size() - 1).asCompleted().response();
    }
  }

  private static Map<String, JsonValue> schema(String tool) {
    Map<String, Object> properties = new TreeMap<>(PARAMETERS.get(tool));
    return new TreeMap<>(
        Map.of(
            "type", JsonValue.from("object"),
            "properties", JsonValue.from(properties),
            "required", JsonValue.from(List.copyOf(properties.keySet())),
            "additionalProperties", JsonValue.from(false)));
  }

  private static Map<String, String> type(String name) {
    return Map.of("type", name);
  }
}
