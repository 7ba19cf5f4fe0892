package host.google;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.genai.Chat;
import com.google.genai.Client;
import com.google.genai.types.Content;
import com.google.genai.types.FunctionCall;
import com.google.genai.types.FunctionDeclaration;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.GenerateContentResponse;
import com.google.genai.types.HttpOptions;
import com.google.genai.types.Part;
import com.google.genai.types.Tool;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.Shop;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** An application on the GenAI SDK alone. It also starts the variants of {@link AdkHost}. */
public final class GenAiHost {
  static final GenerateContentConfig DECLARED =
      offering(
          Tool.builder()
              .functionDeclarations(
                  ShopFunctions.ALL.stream().map(FunctionDeclaration::fromMethod).toList()));

  private static final String MODEL = "asked-for";
  private static final Map<String, Client> CLIENTS = new ConcurrentHashMap<>();

  private GenAiHost() {}

  public static void main(String[] args) {
    Shop.serve(args, GenAiHost::chat);
  }

  static String chat(String url, String variant, String message) {
    if (variant.startsWith("adk")) {
      return AdkHost.chat(url, variant, message);
    }
    Client client = client(url);
    var automatic = offering(Tool.builder().functions(ShopFunctions.ALL));
    return switch (variant) {
      case "automatic" -> client.models.generateContent(MODEL, message, automatic).text();
      case "automatic-async" ->
          client.async.models.generateContent(MODEL, message, automatic).join().text();
      case "automatic-chat" -> client.chats.create(MODEL, automatic).sendMessage(message).text();
      default ->
          loop(
              message,
              model(client, variant.replace("+none", "")),
              variant.endsWith("+none")
                  ? call -> byHand(call.name().orElseThrow(), call.args().orElseThrow())
                  : GenAiHost::byGuardedMethod);
    };
  }

  static Client client(String url) {
    return CLIENTS.computeIfAbsent(url, unused -> client(url, Map.of()));
  }

  static Client client(String url, Map<String, String> headers) {
    var http = HttpOptions.builder().baseUrl(url).headers(headers).build();
    return Client.builder().vertexAI(false).apiKey("none").httpOptions(http).build();
  }

  static Content user(String message) {
    return Content.fromParts(Part.fromText(message));
  }

  static Map<String, Object> byHand(String tool, Map<String, Object> args) {
    return Map.of("result", Shop.call(tool, ScriptedModel.JSON.valueToTree(args).toString()));
  }

  static String loop(
      String message,
      Function<List<Content>, Content> model,
      Function<FunctionCall, Map<String, Object>> tools) {
    List<Content> contents = new ArrayList<>(List.of(user(message)));
    while (true) {
      Content answer = model.apply(contents);
      List<Part> results = new ArrayList<>();
      for (Part part : answer.parts().orElseThrow()) {
        part.functionCall().ifPresent(call -> results.add(result(call, tools.apply(call))));
      }
      if (results.isEmpty()) {
        return answer.text();
      }
      contents.add(answer);
      contents.add(Content.builder().role("user").parts(results).build());
    }
  }

  /** It leaves out the call's id, as the SDK's own examples do. */
  private static Part result(FunctionCall call, Map<String, Object> response) {
    return Part.fromFunctionResponse(call.name().orElseThrow(), response);
  }

  private static Function<List<Content>, Content> model(Client client, String way) {

    Chat chat = client.chats.create(MODEL, DECLARED);
    return contents ->
        whole(
            switch (way) {
              case "blocking" -> List.of(client.models.generateContent(MODEL, contents, DECLARED));
              case "async" ->
                  List.of(client.async.models.generateContent(MODEL, contents, DECLARED).join());
              case "streaming" -> client.models.generateContentStream(MODEL, contents, DECLARED);
              case "async-streaming" ->
                  client.async.models.generateContentStream(MODEL, contents, DECLARED).join();
              case "chat" -> List.of(chat.sendMessage(contents.get(contents.size() - 1)));
              case "chat-streaming" -> chat.sendMessageStream(contents.get(contents.size() - 1));
              default -> throw new IllegalArgumentException(way);
            });
  }

  private static GenerateContentConfig offering(Tool.Builder tools) {
    return GenerateContentConfig.builder().tools(tools).build();
  }

  private static Content whole(Iterable<GenerateContentResponse> chunks) {
    List<Part> parts = new ArrayList<>();
    chunks.forEach(chunk -> parts.addAll(chunk.parts()));
    return Content.builder().role("model").parts(parts).build();
  }

  private static Map<String, Object> byGuardedMethod(FunctionCall call) {
    JsonNode args = ScriptedModel.JSON.valueToTree(call.args().orElse(Map.of()));
    try {
      return Map.of(
          "result",
          switch (args.has("_deliberation") ? "unknown" : call.name().orElseThrow()) {
            case "refund" ->
                Guarded.refund(args.path("order").asText(), args.required("amount").asDouble());
            case "wipe" -> Guarded.wipe(args.path("target").asText());
            case "ping" -> Guarded.ping();
            case "explode" -> Guarded.explode();
            default -> Shop.ran("received a deliberation");
          });
    } catch (RuntimeException e) {
      return Map.of("error", e.getMessage());
    }
  }

  /** The methods that the config lists. */
  static final class Guarded {
    private Guarded() {}

    static String refund(String order, double amount) {
      return Shop.refund(order, amount);
    }

    static String wipe(String target) {
      return Shop.wipe(target);
    }

    static String ping() {
      return Shop.ping();
    }

    static String explode() {
      return Shop.explode();
    }
  }
}
