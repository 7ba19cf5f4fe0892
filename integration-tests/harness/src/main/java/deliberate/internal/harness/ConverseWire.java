package deliberate.internal.harness;

import static deliberate.internal.harness.ScriptedModel.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;

/** Bedrock's Converse and ConverseStream. An async client must be set to speak HTTP/1.1. */
final class ConverseWire implements WireFormat {
  @Override
  public boolean serves(String path) {
    return path.endsWith("/converse") || path.endsWith("/converse-stream");
  }

  @Override
  public String asChatRequest(String body) {
    JsonNode request = ScriptedModel.parse(body);
    ChatForm chat = new ChatForm();
    request.path("system").forEach(block -> add(chat, "system", block));
    for (JsonNode tool : request.at("/toolConfig/tools").findValues("toolSpec")) {
      chat.tool(tool, tool.at("/inputSchema/json"));
    }
    for (JsonNode message : request.path("messages")) {
      message.path("content").forEach(block -> add(chat, message.path("role").asText(), block));
    }
    return chat.json();
  }

  @Override
  public Reply reply(String path, JsonNode request, Turn turn) {
    return path.endsWith("-stream") ? streamed(turn) : whole(turn);
  }

  private static void add(ChatForm chat, String role, JsonNode block) {
    if (block.has("text")) {
      chat.text(role, block.path("text").asText());
    } else if (block.has("toolUse")) {
      JsonNode call = block.path("toolUse");
      chat.call(call.path("toolUseId").asText(), call.path("name").asText(), call.path("input"));
    } else if (block.has("toolResult")) {
      JsonNode result = block.path("toolResult");
      JsonNode first = result.at("/content/0");
      chat.result(
          result.path("toolUseId").asText(),
          first.has("json") ? first.path("json").toString() : first.path("text").asText(),
          result.path("status").asText().equals("error"));
    }
  }

  private static Reply whole(Turn turn) {
    ObjectNode answer = metadata().setAll(stop(turn));
    ArrayNode content =
        answer
            .putObject("output")
            .putObject("message")
            .put("role", "assistant")
            .putArray("content");
    if (turn.text() != null) {
      content.addObject().put("text", turn.text());
    }
    for (Call call : turn.calls()) {
      toolUse(content.addObject(), call).putRawValue("input", ChatForm.input(call));
    }
    return new Reply("application/json", answer.toString().getBytes(UTF_8));
  }

  private static Reply streamed(Turn turn) {
    AwsEventStream events = new AwsEventStream();
    events.add("messageStart", JSON.createObjectNode().put("role", "assistant"));
    int index = 0;
    if (turn.text() != null) {
      ObjectNode delta = block(index);
      delta.putObject("delta").put("text", turn.text());
      events.add("contentBlockDelta", delta);
      events.add("contentBlockStop", block(index++));
    }
    for (Call call : turn.calls()) {
      ObjectNode start = block(index);
      toolUse(start.putObject("start"), call);
      events.add("contentBlockStart", start);
      for (String fragment : ChatForm.fragments(call)) {
        ObjectNode delta = block(index);
        delta.putObject("delta").putObject("toolUse").put("input", fragment);
        events.add("contentBlockDelta", delta);
      }
      events.add("contentBlockStop", block(index++));
    }
    events.add("messageStop", stop(turn));
    events.add("metadata", metadata());
    return events.reply();
  }

  private static ObjectNode toolUse(ObjectNode holder, Call call) {
    return holder.putObject("toolUse").put("toolUseId", call.id()).put("name", call.tool());
  }

  private static ObjectNode block(int index) {
    return JSON.createObjectNode().put("contentBlockIndex", index);
  }

  private static ObjectNode stop(Turn turn) {
    String reason = turn.calls().isEmpty() ? "end_turn" : "tool_use";
    return JSON.createObjectNode().put("stopReason", reason);
  }

  private static ObjectNode metadata() {
    ObjectNode metadata = JSON.createObjectNode();
    metadata.putObject("usage").put("inputTokens", 1).put("outputTokens", 1).put("totalTokens", 2);
    metadata.putObject("metrics").put("latencyMs", 1);
    return metadata;
  }
}
