package deliberate.internal.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A model that follows scripts, behind each provider's {@link WireFormat}, plain and streamed. A
 * request's script is named by its {@code X-Script} header, else by the user's latest message. When
 * a script is used up, the model says {@code done}.
 */
public final class ScriptedModel implements AutoCloseable {
  public static final String NAME = "scripted-1";
  public static final ObjectMapper JSON = new ObjectMapper();

  /** In a call's arguments, stands for the placeholder that the model saw last, in any script. */
  public static final String PLACEHOLDER = "$PLACEHOLDER";

  private static final Pattern MASKED = Pattern.compile("\\[masked-[a-z]+-[a-z]+]");

  /** A tool call; {@code arguments} is sent as it is, however broken. */
  public record Call(@Nullable String id, String tool, @Nullable String arguments) {
    /** For a format that sends arguments as a JSON value, and so cannot leave them empty. */
    String argumentsAsValue() {
      return arguments == null || arguments.isEmpty() ? "{}" : arguments;
    }
  }

  /** One answer. */
  public record Turn(@Nullable String text, List<Call> calls) {
    public static Turn of(Call... calls) {
      return new Turn(null, List.of(calls));
    }
  }

  private static final List<WireFormat> FORMATS =
      List.of(
          // One a line; the last takes any path.
          new GeminiWire(),
          new OllamaWire(),
          new ResponsesWire(),
          new AnthropicWire(),
          new ConverseWire(),
          new ChatCompletionsWire());

  private final HttpServer server;
  private volatile String placeholder = "";
  private final Map<String, List<String>> rawRequests = new ConcurrentHashMap<>();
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
  public List<String> rawRequests(String script) {
    return rawRequests.getOrDefault(script, List.of());
  }

  /** The same, in the form of chat completions whatever the provider. */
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
    String path = exchange.getRequestURI().getPath();
    WireFormat format =
        FORMATS.stream().filter(known -> known.serves(path)).findFirst().orElseThrow();
    String raw = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    String body = format.asChatRequest(raw);
    JsonNode request = parse(body);
    String header = exchange.getRequestHeaders().getFirst("X-Script");
    String name = header != null ? header : latestFromUser(request);
    List<String> seen = requests.computeIfAbsent(name, unused -> new CopyOnWriteArrayList<>());
    List<Turn> turns = scripts.getOrDefault(name, List.of());
    Turn turn = seen.size() < turns.size() ? turns.get(seen.size()) : new Turn("done", List.of());
    seen.add(body);
    rawRequests.computeIfAbsent(name, unused -> new CopyOnWriteArrayList<>()).add(raw);
    WireFormat.Reply reply = format.reply(path, parse(raw), withPlaceholder(turn, body));
    exchange.getResponseHeaders().set("Content-Type", reply.contentType());
    if (reply.contentType().equals(AwsEventStream.CONTENT_TYPE)) {
      exchange.getResponseHeaders().set("X-Amzn-Bedrock-Content-Type", "application/json");
    }
    // OkHttp sends a long body in pieces, with Nagle's algorithm on. A kept connection delays the
    // first piece's ACK by 40 ms; a new one does not.
    exchange.getResponseHeaders().set("Connection", "close");
    exchange.sendResponseHeaders(200, reply.body().length);
    try (exchange) {
      exchange.getResponseBody().write(reply.body());
    }
  }

  private Turn withPlaceholder(Turn turn, String request) {
    MASKED.matcher(request).results().forEach(found -> placeholder = found.group());
    return new Turn(
        turn.text(),
        turn.calls().stream()
            .map(
                call ->
                    call.arguments() == null
                        ? call
                        : new Call(
                            call.id(),
                            call.tool(),
                            call.arguments().replace(PLACEHOLDER, placeholder)))
            .toList());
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

  static String text(JsonNode content) {
    return content.isArray() ? content.path(0).path("text").asText() : content.asText();
  }
}
