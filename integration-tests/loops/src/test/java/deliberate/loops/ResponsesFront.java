package deliberate.loops;

import static deliberate.internal.harness.ScriptedModel.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLConnection;
import java.util.HashMap;
import java.util.Map;

/** Puts the Responses API, plain and streamed, in front of a scripted model. */
final class ResponsesFront implements AutoCloseable {
  private final HttpServer server;
  private final String modelUrl;
  private final Map<String, ArrayNode> histories = new HashMap<>();

  ResponsesFront(String modelUrl) {
    this.modelUrl = modelUrl;
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/v1/responses", this::answer);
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
    JsonNode request = JSON.readTree(exchange.getRequestBody());
    ObjectNode chat = asChat(request);
    URLConnection model = URI.create(modelUrl + "/chat/completions").toURL().openConnection();
    model.setDoOutput(true);
    JSON.writeValue(model.getOutputStream(), chat);
    JsonNode completion = JSON.readTree(model.getInputStream());

    String id = "resp_" + histories.size();
    histories.put(id, chat.withArrayProperty("messages"));
    ObjectNode response = JSON.createObjectNode().put("id", id).put("object", "response");
    response.set("model", completion.path("model"));
    output(completion.at("/choices/0/message"), response.putArray("output"));
    boolean stream = request.path("stream").asBoolean();
    byte[] reply = (stream ? events(response) : response.toString()).getBytes(UTF_8);
    exchange.sendResponseHeaders(200, reply.length);
    try (exchange) {
      exchange.getResponseBody().write(reply);
    }
  }

  private ObjectNode asChat(JsonNode request) {
    ArrayNode messages =
        histories.getOrDefault(
            request.path("previous_response_id").asText(), JSON.createArrayNode());
    if (request.path("input").isTextual()) {
      messages.addObject().put("role", "user").set("content", request.path("input"));
    }
    for (JsonNode result : request.path("input")) {
      messages.addObject().put("role", "tool").set("content", result.path("output"));
    }
    ObjectNode chat = JSON.createObjectNode().set("messages", messages);
    for (JsonNode tool : request.path("tools")) {
      chat.withArrayProperty("tools").addObject().set("function", tool);
    }
    return chat;
  }

  private static void output(JsonNode message, ArrayNode output) {
    for (JsonNode call : message.path("tool_calls")) {
      output
          .addObject()
          .put("type", "function_call")
          .put("id", "fc_" + output.size())
          .put("call_id", call.path("id").asText())
          .setAll((ObjectNode) call.path("function"));
    }
    if (output.isEmpty()) {
      output
          .addObject()
          .put("type", "message")
          .put("role", "assistant")
          .putArray("content")
          .addObject()
          .put("type", "output_text")
          .set("text", message.path("content"));
    }
  }

  private static String events(ObjectNode response) {
    ArrayNode events = JSON.createArrayNode();
    int index = 0;
    for (JsonNode item : response.path("output")) {
      if (item.has("arguments")) {
        String arguments = item.path("arguments").asText();
        int half = arguments.length() / 2;
        event(events, "output_item.added", index, item)
            .set("item", item.<ObjectNode>deepCopy().put("arguments", ""));
        event(events, "function_call_arguments.delta", index, item)
            .put("delta", arguments.substring(0, half));
        event(events, "function_call_arguments.delta", index, item)
            .put("delta", arguments.substring(half));
        event(events, "function_call_arguments.done", index, item).put("arguments", arguments);
      }
      event(events, "output_item.done", index++, item).set("item", item);
    }
    events.addObject().put("type", "response.completed").set("response", response);
    StringBuilder text = new StringBuilder();
    for (JsonNode event : events) {
      text.append("event: " + event.path("type").asText() + "\r\ndata: " + event + "\r\n\r\n");
    }
    return text.toString();
  }

  private static ObjectNode event(ArrayNode events, String type, int index, JsonNode item) {
    return events
        .addObject()
        .put("type", "response." + type)
        .put("output_index", index)
        .put("item_id", item.path("id").asText());
  }
}
