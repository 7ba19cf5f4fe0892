package deliberate.internal.harness;

import static deliberate.internal.harness.ScriptedModel.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** OpenAI's Responses API. A request holds the whole conversation, or names the last response. */
final class ResponsesWire implements WireFormat {
  private final Map<String, ArrayNode> inputsByResponse = new ConcurrentHashMap<>();

  @Override
  public boolean serves(String path) {
    return path.endsWith("/responses");
  }

  @Override
  public String asChatRequest(String body) {
    JsonNode request = ScriptedModel.parse(body);
    ChatForm chat = new ChatForm();
    request.path("tools").forEach(tool -> chat.tool(tool, tool.path("parameters")));
    for (JsonNode item : wholeInput(request)) {
      if (item.has("role")) {
        chat.text(item.path("role").asText(), ScriptedModel.text(item.path("content")));
      } else if (item.has("output")) {
        chat.result(item.path("call_id").asText(), ScriptedModel.text(item.path("output")), false);
      }
    }
    return chat.json();
  }

  @Override
  public Reply reply(String path, JsonNode request, Turn turn) {
    String id = "resp_" + UUID.randomUUID();
    inputsByResponse.put(id, wholeInput(request));
    ObjectNode response = JSON.createObjectNode().put("id", id).put("object", "response");
    response.put("model", ScriptedModel.NAME).put("status", "completed");
    output(turn, response.putArray("output"));
    return request.path("stream").asBoolean()
        ? new Reply("text/event-stream", events(response).getBytes(UTF_8))
        : new Reply("application/json", response.toString().getBytes(UTF_8));
  }

  private ArrayNode wholeInput(JsonNode request) {
    ArrayNode earlier = inputsByResponse.get(request.path("previous_response_id").asText());
    ArrayNode input = earlier == null ? JSON.createArrayNode() : earlier.deepCopy();
    if (request.path("input").isTextual()) {
      input.addObject().put("role", "user").set("content", request.path("input"));
    }
    request.path("input").forEach(input::add);
    return input;
  }

  private static void output(Turn turn, ArrayNode output) {
    for (Call call : turn.calls()) {
      ObjectNode item = output.addObject().put("type", "function_call");
      item.put("id", "fc_" + output.size()).put("call_id", call.id());
      item.put("name", call.tool()).put("arguments", call.arguments());
    }
    if (output.isEmpty()) {
      ObjectNode message = output.addObject().put("type", "message").put("role", "assistant");
      message.putArray("content").addObject().put("type", "output_text").put("text", turn.text());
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
      } else {
        event(events, "output_text.delta", index, item).set("delta", item.at("/content/0/text"));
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
