package deliberate.internal.harness;

import static deliberate.internal.harness.ScriptedModel.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import deliberate.internal.harness.ScriptedModel.Call;
import java.io.UncheckedIOException;
import java.util.List;

/** Rewrites as chat completions a request of an API whose messages are lists of blocks. */
final class ChatForm {
  private final ObjectNode request = JSON.createObjectNode();

  void text(String role, String text) {
    message(role).put("content", text);
  }

  void call(String id, String tool, JsonNode input) {
    ObjectNode call = message("assistant").putArray("tool_calls").addObject().put("id", id);
    call.putObject("function").put("name", tool).put("arguments", input.toString());
  }

  void result(String id, String text, boolean isError) {
    message("tool").put("tool_call_id", id).put("content", text).put("is_error", isError);
  }

  void tool(JsonNode definition, JsonNode schema) {
    ObjectNode tool = request.withArrayProperty("tools").addObject().put("type", "function");
    ObjectNode function = tool.putObject("function").put("name", definition.path("name").asText());
    function.put("strict", definition.path("strict").asBoolean()).set("parameters", schema);
  }

  String json() {
    return request.toString();
  }

  /** A whole answer has the arguments as a value, so those that are no JSON go as a string. */
  static RawValue input(Call call) {
    String text = call.arguments() == null || call.arguments().isEmpty() ? "{}" : call.arguments();
    try {
      ScriptedModel.parse(text);
      return new RawValue(text);
    } catch (UncheckedIOException broken) {
      return new RawValue(JSON.getNodeFactory().textNode(text).toString());
    }
  }

  /** A stream has them as text, in pieces. */
  static List<String> fragments(Call call) {
    String text = call.arguments() == null ? "" : call.arguments();
    int half = text.length() / 2;
    return text.isEmpty() ? List.of("") : List.of(text.substring(0, half), text.substring(half));
  }

  private ObjectNode message(String role) {
    return request.withArrayProperty("messages").addObject().put("role", role);
  }
}
