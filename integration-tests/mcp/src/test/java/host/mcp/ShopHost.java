package host.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.harness.Shop;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * A model's loop whose tools are behind a wire. The gate there never sees the user's message, so
 * each conversation prints the span of time that its records fall in.
 */
public final class ShopHost {
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final ExecutorService THREADS = Executors.newCachedThreadPool();

  private final Map<String, Toolbox> toolboxes = new HashMap<>();
  private final List<Process> proxies = new ArrayList<>();
  private final String servers;

  ShopHost(String servers) {
    this.servers = servers;
  }

  public static void main(String[] args) throws Exception {
    new ShopHost(ShopServers.overHttp(Map.of())).serve(args, Map.of());
  }

  /** Serves its own variants, and one for each of these other toolboxes. */
  void serve(String[] args, Map<String, Toolbox> others) {
    toolboxes.putAll(others);
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    Shop.serve(args, this::chat);
  }

  static String post(String url, String json) throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(json));
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString()).body();
  }

  private String chat(String model, String variant, String message) throws Exception {
    Toolbox tools = toolbox(variant);
    Thread.sleep(2);
    long began = System.currentTimeMillis();
    String answer = loop(model, tools, message);
    System.out.println("SPAN " + message + " " + began + " " + System.currentTimeMillis());
    Path effects = Path.of(ShopServers.EFFECTS);
    if (Files.exists(effects)) {
      System.out.print(Files.readString(effects));
      Files.writeString(effects, "");
    }
    return answer;
  }

  private static String loop(String model, Toolbox tools, String message) throws Exception {
    ObjectNode request = ScriptedModel.JSON.createObjectNode();
    for (Tool tool : tools.list()) {
      request
          .withArrayProperty("tools")
          .addObject()
          .putObject("function")
          .put("name", tool.name())
          .putPOJO("parameters", tool.inputSchema());
    }
    ArrayNode messages = request.putArray("messages");
    messages.addObject().put("role", "user").put("content", message);
    while (true) {
      JsonNode reply =
          ScriptedModel.parse(post(model + "/chat/completions", request.toString()))
              .at("/choices/0/message");
      if (!reply.has("tool_calls")) {
        return reply.path("content").asText();
      }
      messages.add(reply);
      List<Future<String>> results = new ArrayList<>();
      for (JsonNode call : reply.path("tool_calls")) {
        String tool = call.at("/function/name").asText();
        Future<String> result =
            THREADS.submit(() -> tools.call(tool, call.at("/function/arguments").asText()));
        results.add(result);
        if (tool.equals("record_decision")) {
          // Requests have no order among themselves.
          text(result);
        }
      }
      for (Future<String> result : results) {
        messages.addObject().put("role", "tool").put("content", text(result));
      }
    }
  }

  private static String text(Future<String> result) throws InterruptedException {
    try {
      return result.get();
    } catch (ExecutionException e) {
      return e.getCause().toString();
    }
  }

  private Toolbox toolbox(String variant) throws Exception {
    if (!toolboxes.containsKey(variant)) {
      toolboxes.put(
          variant,
          switch (variant) {
            case "stdio" -> Toolbox.overStdio(stdioProxy());
            case "proxy-sse" -> Toolbox.overHttp(proxy("/catching"), "/mcp");
            case "proxy-json" -> Toolbox.overHttp(proxy("/stateless"), "/mcp");
            case "proxy-endpoint" ->
                new Toolbox.Endpoint(proxy("/endpoint"), toolbox("proxy-json").list());

            default -> Toolbox.overHttp(servers, "/" + variant);
          });
    }
    return toolboxes.get(variant);
  }

  private static List<String> stdioProxy() {
    List<String> command = java("-jar", Jvm.JAR.toString(), "mcp", "--");
    command.addAll(java("-cp", System.getProperty("java.class.path"), ShopServers.class.getName()));
    return command;
  }

  private String proxy(String path) throws Exception {
    List<String> command = java("-jar", Jvm.JAR.toString(), "proxy", "--listen", "127.0.0.1:0");
    command.addAll(List.of("--upstream", servers + path));
    Process proxy = new ProcessBuilder(command).start();
    proxies.add(proxy);
    return addressOf(proxy);
  }

  static String addressOf(Process proxy) {
    return proxy
        .errorReader(UTF_8)
        .lines()
        .filter(line -> line.contains("listening on "))
        .findFirst()
        .orElseThrow()
        .replaceAll(".*listening on (\\S+),.*", "$1");
  }

  private static List<String> java(String... words) {
    List<String> command = new ArrayList<>();
    command.add(System.getProperty("java.home") + "/bin/java");
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of(words));
    return command;
  }

  private void close() {
    toolboxes.values().forEach(Toolbox::close);
    proxies.forEach(Process::destroy);
    ProcessHandle.current().children().forEach(child -> child.onExit().join());
  }
}
