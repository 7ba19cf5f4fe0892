package deliberate.internal.harness;

import static deliberate.internal.harness.ScriptedModel.JSON;
import static deliberate.internal.harness.ScriptedModel.NAME;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Anthropic's Messages API, also as Bedrock and Vertex serve it. If a request turns thinking on,
 * the answer begins with a thinking block. A thread's earlier messages are kept here, as the
 * service keeps them.
 */
final class AnthropicWire implements WireFormat {
  private static final String THOUGHT = "Let me think.";
  private static final String SIGNATURE = "c2lnbmVk";

  /** By an answer's id: its request, with the answer as the last message. */
  private final Map<String, ObjectNode> threads = new ConcurrentHashMap<>();

  @Override
  public boolean serves(String path) {
    return path.matches(".*(/messages|/invoke(-with-response-stream)?|:(r|streamR)awPredict)");
  }

  @Override
  public String asChatRequest(String body) {
    JsonNode request = withEarlierMessages(ScriptedModel.parse(body));
    ChatForm chat = new ChatForm();
    if (request.hasNonNull("system")) {
      chat.text("system", text(request.path("system")));
    }
    request.path("tools").forEach(tool -> chat.tool(tool, tool.get("input_schema")));
    for (JsonNode message : request.path("messages")) {
      String role = message.path("role").asText();
      if (message.path("content").isTextual()) {
        chat.text(role, message.path("content").asText());
      }
      message.path("content").forEach(block -> add(chat, role, block));
    }
    return chat.json();
  }

  @Override
  public Reply reply(String path, JsonNode request, Turn turn) {
    ObjectNode message = JSON.createObjectNode().put("id", "msg_" + UUID.randomUUID());
    message.put("type", "message").put("role", "assistant").put("model", NAME);
    message.put("stop_reason", turn.calls().isEmpty() ? "end_turn" : "tool_use");
    message.putNull("stop_sequence").set("content", content(request, turn));
    message.putObject("usage").put("input_tokens", 1).put("output_tokens", 1);
    if (request.has("thread")) {
      ObjectNode thread = withEarlierMessages(request);
      thread.withArrayProperty("messages").add(ScriptedModel.parse(message.toString()));
      threads.put(message.path("id").asText(), thread);
    }
    if (path.endsWith("-stream")) {
      AwsEventStream frames = new AwsEventStream();
      for (ObjectNode event : events(message, turn)) {
        frames.add("chunk", JSON.createObjectNode().put("bytes", event.toString().getBytes(UTF_8)));
      }
      return frames.reply();
    }
    if (!request.path("stream").asBoolean()) {
      return new Reply("application/json", message.toString().getBytes(UTF_8));
    }
    StringBuilder text = new StringBuilder();
    for (ObjectNode event : events(message, turn)) {
      text.append("event: %s\ndata: %s\n\n".formatted(event.path("type").asText(), event));
    }
    return new Reply("text/event-stream", text.toString().getBytes(UTF_8));
  }

  private ObjectNode withEarlierMessages(JsonNode request) {
    ObjectNode earlier = threads.get(request.at("/thread/previous_message_id").asText());
    if (earlier == null) {
      return request.deepCopy();
    }
    ObjectNode whole = earlier.deepCopy();
    request.path("messages").forEach(whole.withArrayProperty("messages")::add);
    return whole;
  }

  private static void add(ChatForm chat, String role, JsonNode block) {
    switch (block.path("type").asText()) {
      case "text" -> chat.text(role, block.path("text").asText());
      case "tool_use" ->
          chat.call(block.path("id").asText(), block.path("name").asText(), block.path("input"));
      case "tool_result" ->
          chat.result(
              block.path("tool_use_id").asText(),
              text(block.path("content")),
              block.path("is_error").asBoolean());
      case "tool_addition" -> {
        JsonNode tool = block.at("/tool/definition");
        chat.tool(tool, tool.get("input_schema"));
      }
      default -> {}
    }
  }

  private static String text(JsonNode content) {
    return content.isArray()
        ? String.join("\n", content.findValuesAsText("text"))
        : content.asText();
  }

  private static ArrayNode content(JsonNode request, Turn turn) {
    ArrayNode content = JSON.createArrayNode();
    if (!request.at("/thinking/type").asText("disabled").equals("disabled")) {
      content.add(typed("thinking").put("thinking", THOUGHT).put("signature", SIGNATURE));
    }
    if (turn.text() != null) {
      content.add(typed("text").put("text", turn.text()));
    }
    for (Call call : turn.calls()) {
      ObjectNode block = typed("tool_use").put("id", call.id()).put("name", call.tool());
      block.set("caller", typed("direct"));
      content.add(block.putRawValue("input", ChatForm.input(call)));
    }
    return content;
  }

  /** Each block starts empty, and is filled by deltas. */
  private static List<ObjectNode> events(ObjectNode message, Turn turn) {
    List<ObjectNode> events = new ArrayList<>();
    ObjectNode empty = message.deepCopy().putNull("stop_reason");
    empty.putArray("content");
    events.add(typed("message_start").set("message", empty));
    JsonNode content = message.path("content");
    int firstCall = content.size() - turn.calls().size();
    for (int index = 0; index < content.size(); index++) {
      ObjectNode block = content.get(index).deepCopy();
      List<ObjectNode> deltas = new ArrayList<>();
      if (index >= firstCall) {
        block.putObject("input");
        for (String fragment : ChatForm.fragments(turn.calls().get(index - firstCall))) {
          deltas.add(typed("input_json_delta").put("partial_json", fragment));
        }
      }
      for (String field : List.of("text", "thinking", "signature")) {
        if (block.has(field)) {
          deltas.add(typed(field + "_delta").put(field, block.path(field).asText()));
          block.put(field, "");
        }
      }
      events.add(typed("content_block_start").put("index", index).set("content_block", block));
      for (ObjectNode delta : deltas) {
        events.add(typed("content_block_delta").put("index", index).set("delta", delta));
      }
      events.add(typed("content_block_stop").put("index", index));
    }
    ObjectNode end = typed("message_delta").set("usage", message.get("usage"));
    end.putObject("delta").putNull("stop_sequence").set("stop_reason", message.get("stop_reason"));
    events.add(end);
    events.add(typed("message_stop"));
    return events;
  }

  private static ObjectNode typed(String type) {
    return JSON.createObjectNode().put("type", type);
  }
}
