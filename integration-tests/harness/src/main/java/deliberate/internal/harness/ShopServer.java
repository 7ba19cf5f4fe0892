package deliberate.internal.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** The shop's tools behind MCP's streamable HTTP, each named with the prefix {@code shop_}. */
public final class ShopServer {
  private static final String TOOLS =
      """
      {"tools": [
        {"name": "shop_refund", "inputSchema": {"type": "object", "properties":
          {"order": {"type": "string"}, "amount": {"type": "number"}}}},
        {"name": "shop_wipe", "annotations": {"destructiveHint": true},
          "inputSchema": {"type": "object", "properties": {"target": {"type": "string"}}}},
        {"name": "shop_ping", "description": "PING", "inputSchema": {"type": "object", "properties": {}}},
        {"name": "shop_explode", "inputSchema": {"type": "object", "properties": {}}}]}
      """;

  /** What every server of this JVM says of its ping. */
  static volatile String pingDescription = "Says pong.";

  private ShopServer() {}

  /** Returns its URL. */
  public static String start() throws IOException {
    return start("shop_");
  }

  /** The same, with another prefix, such as {@code shop-}. */
  public static String start(String prefix) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> answer(exchange, prefix));
    server.start();
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/mcp";
  }

  private static void answer(HttpExchange exchange, String prefix) throws IOException {
    try (exchange) {
      if (!exchange.getRequestMethod().equals("POST")) {
        exchange.sendResponseHeaders(405, -1);
        return;
      }
      JsonNode request =
          ScriptedModel.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      if (!request.hasNonNull("id")) {
        exchange.sendResponseHeaders(202, -1);
        return;
      }
      ObjectNode response = ScriptedModel.JSON.createObjectNode().put("jsonrpc", "2.0");
      response.set("id", request.get("id"));
      response.set("result", result(request, prefix));
      byte[] body = response.toString().getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private static JsonNode result(JsonNode request, String prefix) {
    ObjectNode result = ScriptedModel.JSON.createObjectNode();
    switch (request.path("method").asText()) {
      case "initialize" -> {
        result.set("protocolVersion", request.at("/params/protocolVersion"));
        result.putObject("capabilities").putObject("tools");
        result.putObject("serverInfo").put("name", "shop").put("version", "1");
      }
      case "tools/list" -> {
        return ScriptedModel.parse(TOOLS.replace("shop_", prefix).replace("PING", pingDescription));
      }
      case "tools/call" -> call(request.path("params"), prefix, result);
      default -> {}
    }
    return result;
  }

  private static void call(JsonNode params, String prefix, ObjectNode result) {
    if (params.path("_meta").has("till")) {
      Shop.ran("meta " + params.get("_meta"));
    }
    ObjectNode content = result.putArray("content").addObject().put("type", "text");
    try {
      content.put(
          "text",
          Shop.call(
              params.path("name").asText().replace(prefix, ""),
              params.path("arguments").toString()));
    } catch (IllegalStateException e) {
      content.put("text", e.getMessage());
      result.put("isError", true);
    }
  }
}
