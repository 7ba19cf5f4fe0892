package deliberate.internal.harness;

import static deliberate.internal.harness.ScriptedModel.JSON;
import static deliberate.internal.harness.ScriptedModel.NAME;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import java.util.ArrayList;
import java.util.List;

/**
 * Gemini's {@code generateContent}. Arguments are a value there, so broken ones break the answer.
 */
final class GeminiWire implements WireFormat {
  private static final String STREAMED = ":streamGenerateContent";

  @Override
  public boolean serves(String path) {
    return path.endsWith(":generateContent") || path.endsWith(STREAMED);
  }

  @Override
  public String asChatRequest(String body) {
    JsonNode request = ScriptedModel.parse(body);
    ObjectNode chat = JSON.createObjectNode();
    ArrayNode messages = chat.putArray("messages");
    request.at("/systemInstruction/parts").forEach(part -> addMessage(messages, "system", part));
    for (JsonNode content : request.path("contents")) {
      String role = content.path("role").asText().equals("model") ? "assistant" : "user";
      content.path("parts").forEach(part -> addMessage(messages, role, part));
    }
    for (JsonNode tool : request.path("tools")) {
      for (JsonNode declared : tool.path("functionDeclarations")) {
        String schema = declared.has("parameters") ? "parameters" : "parametersJsonSchema";
        chat.withArrayProperty("tools")
            .addObject()
            .put("type", "function")
            .putObject("function")
            .put("name", declared.path("name").asText())
            .set("parameters", declared.get(schema));
      }
    }
    return chat.toString();
  }

  private static void addMessage(ArrayNode messages, String role, JsonNode part) {
    ObjectNode message = messages.addObject().put("role", role);
    if (part.has("functionResponse")) {
      message
          .put("role", "tool")
          .put("tool_call_id", part.at("/functionResponse/id").textValue())
          .put("content", part.at("/functionResponse/response").toString());
    } else if (part.has("functionCall")) {
      message
          .putArray("tool_calls")
          .addObject()
          .put("id", part.at("/functionCall/id").textValue())
          .putObject("function")
          .put("name", part.at("/functionCall/name").asText())
          .put("arguments", part.at("/functionCall/args").toString());
    } else {
      message.put("content", part.path("text").asText());
    }
  }

  /** A stream has an event for each part, and a call is never split. */
  @Override
  public Reply reply(String path, JsonNode request, Turn turn) {
    List<ObjectNode> parts = parts(turn);
    if (!path.endsWith(STREAMED)) {
      return new Reply("application/json", answer(parts, true).getBytes(UTF_8));
    }
    StringBuilder events = new StringBuilder();
    for (int i = 0; i < parts.size(); i++) {
      String event = answer(List.of(parts.get(i)), i == parts.size() - 1);
      events.append("data: ").append(event).append("\r\n\r\n");
    }
    return new Reply("text/event-stream", events.toString().getBytes(UTF_8));
  }

  private static List<ObjectNode> parts(Turn turn) {
    List<ObjectNode> parts = new ArrayList<>();
    if (turn.text() != null) {
      parts.add(JSON.createObjectNode().put("text", turn.text()));
    }
    for (Call call : turn.calls()) {
      ObjectNode part = JSON.createObjectNode();
      ObjectNode function = part.putObject("functionCall").put("name", call.tool());
      function.putRawValue("args", new RawValue(call.argumentsAsValue()));
      if (call.id() != null) {
        function.put("id", call.id());
      }
      parts.add(part);
    }
    return parts;
  }

  private static String answer(List<ObjectNode> parts, boolean isLast) {
    ObjectNode answer = JSON.createObjectNode().put("modelVersion", NAME).put("responseId", "r1");
    ObjectNode candidate = answer.putArray("candidates").addObject().put("index", 0);
    candidate.putObject("content").put("role", "model").putArray("parts").addAll(parts);
    if (isLast) {
      candidate.put("finishReason", "STOP");
    }
    answer
        .putObject("usageMetadata")
        .put("promptTokenCount", 1)
        .put("candidatesTokenCount", 1)
        .put("totalTokenCount", 2);
    return answer.toString();
  }
}
