package support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Plays {@code script.json} over OpenAI's protocol, so that the demo needs no key or network. */
final class ScriptedModel implements AutoCloseable {
  private static final String REASONS = "_deliberation";

  private final ObjectMapper json = new ObjectMapper();
  private final JsonNode script;
  private final HttpServer server;
  private int turn;

  ScriptedModel() throws IOException {
    try (InputStream in = ScriptedModel.class.getResourceAsStream("script.json")) {
      script = json.readTree(in);
    }
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    JsonNode request = json.readTree(exchange.getRequestBody());
    JsonNode step = script.get(turn++);
    if (!lastMessage(request).contains(step.path("only_if_told").asText())) {
      step = script.get(turn++);
    }
    ObjectNode reply = json.createObjectNode().put("model", "scripted");
    ObjectNode message =
        reply.putArray("choices").addObject().putObject("message").put("role", "assistant");
    if (step.isTextual()) {
      message.put("content", step.asText());
    } else {
      ObjectNode arguments = (ObjectNode) step.get("arguments");
      // Like a real model, it gives reasons only if the tools' schemas ask for them.
      if (request.path("tools").findValue(REASONS) == null) {
        arguments.remove(REASONS);
      }
      message
          .putArray("tool_calls")
          .addObject()
          .put("id", "call_" + turn)
          .put("type", "function")
          .putObject("function")
          .put("name", step.get("tool").asText())
          .put("arguments", arguments.toString());
    }
    byte[] body = reply.toString().getBytes(UTF_8);
    try (exchange) {
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private static String lastMessage(JsonNode request) {
    JsonNode messages = request.path("messages");
    return messages.path(messages.size() - 1).path("content").asText();
  }
}
