package deliberate.internal.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A model that follows scripts, behind OpenAI's chat completions protocol, plain and streamed. A
 * request's script is named by its {@code X-Script} header, else by the user's latest message. When
 * a script is used up, the model says {@code done}.
 */
public final class ScriptedModel implements AutoCloseable {
  public static final String NAME = "scripted-1";
  public static final ObjectMapper JSON = new ObjectMapper();

  /** A tool call; {@code arguments} is sent as it is, however broken. */
  public record Call(@Nullable String id, String tool, @Nullable String arguments) {}

  /** One answer. */
  public record Turn(@Nullable String text, List<Call> calls) {
    public static Turn of(Call... calls) {
      return new Turn(null, List.of(calls));
    }
  }

  private final HttpServer server;
  private final Map<String, List<Turn>> scripts = new ConcurrentHashMap<>();
  private final Map<String, List<String>> requests = new ConcurrentHashMap<>();

  public ScriptedModel() {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/", this::answer);
    server.start();
  }

  /** The base URL, ending in {@code /v1}. */
  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  public void script(String name, List<Turn> turns) {
    scripts.put(name, turns);
  }

  /** The bodies of a script's requests, as they came. */
  public List<String> requests(String script) {
    return requests.getOrDefault(script, List.of());
  }

  /** The tool results in a script's last request: what the model has been told. */
  public List<String> toolResults(String script) {
    List<String> results = new ArrayList<>();
    List<String> sent = requests(script);
    for (JsonNode message : parse(sent.get(sent.size() - 1)).path("messages")) {
      if (message.path("role").asText().equals("tool")) {
        results.add(text(message.path("content")));
      }
    }
    return results;
  }

  public static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    JsonNode request = parse(body);
    String header = exchange.getRequestHeaders().getFirst("X-Script");
    String name = header != null ? header : latestFromUser(request);
    List<String> seen = requests.computeIfAbsent(name, unused -> new CopyOnWriteArrayList<>());
    List<Turn> turns = scripts.getOrDefault(name, List.of());
    Turn turn = seen.size() < turns.size() ? turns.get(seen.size()) : new Turn("done", List.of());
    seen.add(body);
    boolean stream = request.path("stream").asBoolean();
    byte[] reply = (stream ? streamed(turn) : whole(turn)).getBytes(UTF_8);
    exchange
        .getResponseHeaders()
        .set("Content-Type", stream ? "text/event-stream" : "application/json");
    // OkHttp sends a long body in pieces, with Nagle's algorithm on. A kept connection delays the
    // first piece's ACK by 40 ms; a new one does not.
    exchange.getResponseHeaders().set("Connection", "close");
    exchange.sendResponseHeaders(200, reply.length);
    try (exchange) {
      exchange.getResponseBody().write(reply);
    }
  }

  private static String latestFromUser(JsonNode request) {
    String latest = "";
    for (JsonNode message : request.path("messages")) {
      if (message.path("role").asText().equals("user")) {
        latest = text(message.path("content"));
      }
    }
    return latest;
  }

  private static String text(JsonNode content) {
    return content.isArray() ? content.path(0).path("text").asText() : content.asText();
  }

  private static String whole(Turn turn) {
    ObjectNode message =
        JSON.createObjectNode().put("role", "assistant").put("content", turn.text());
    for (Call call : turn.calls()) {
      opening(call, message.withArrayProperty("tool_calls"))
          .withObjectProperty("function")
          .put("arguments", call.arguments());
    }
    return completion("chat.completion", "message", message, finishReason(turn));
  }

  /** As OpenAI does: a call's name in one chunk, and its arguments in later ones. */
  private static String streamed(Turn turn) {
    StringBuilder events = new StringBuilder();
    chunk(
        events, JSON.createObjectNode().put("role", "assistant").put("content", turn.text()), null);
    for (int index = 0; index < turn.calls().size(); index++) {
      Call call = turn.calls().get(index);
      ObjectNode first = JSON.createObjectNode();
      opening(call, first.putArray("tool_calls"))
          .put("index", index)
          .withObjectProperty("function")
          .put("arguments", "");
      chunk(events, first, null);
      if (call.arguments() != null) {
        ObjectNode rest = JSON.createObjectNode();
        rest.putArray("tool_calls")
            .addObject()
            .put("index", index)
            .putObject("function")
            .put("arguments", call.arguments());
        chunk(events, rest, null);
      }
    }
    chunk(events, JSON.createObjectNode(), finishReason(turn));
    return events.append("data: [DONE]\n\n").toString();
  }

  private static ObjectNode opening(Call call, ArrayNode calls) {
    ObjectNode node = calls.addObject().put("id", call.id()).put("type", "function");
    node.putObject("function").put("name", call.tool());
    return node;
  }

  private static void chunk(StringBuilder events, ObjectNode delta, @Nullable String finishReason) {
    events
        .append("data: ")
        .append(completion("chat.completion.chunk", "delta", delta, finishReason))
        .append("\n\n");
  }

  private static String completion(
      String kind, String field, ObjectNode content, @Nullable String finishReason) {
    ObjectNode completion = JSON.createObjectNode();
    completion.put("id", "chatcmpl-1").put("object", kind).put("created", 1).put("model", NAME);
    completion
        .putArray("choices")
        .addObject()
        .put("index", 0)
        .put("finish_reason", finishReason)
        .set(field, content);
    if (finishReason != null) {
      completion
          .putObject("usage")
          .put("prompt_tokens", 1)
          .put("completion_tokens", 1)
          .put("total_tokens", 2);
    }
    return completion.toString();
  }

  private static String finishReason(Turn turn) {
    return turn.calls().isEmpty() ? "stop" : "tool_calls";
  }
}
