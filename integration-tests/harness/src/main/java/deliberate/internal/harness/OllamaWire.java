package deliberate.internal.harness;

import static deliberate.internal.harness.ScriptedModel.JSON;
import static deliberate.internal.harness.ScriptedModel.NAME;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import java.util.List;
import java.util.Objects;

/** Ollama's {@code /api/chat}. Its calls have no ids, and their arguments are a value. */
final class OllamaWire implements WireFormat {
  @Override
  public boolean serves(String path) {
    return path.endsWith("/api/chat");
  }

  @Override
  public String asChatRequest(String body) {
    JsonNode request = ScriptedModel.parse(body);
    for (JsonNode message : request.path("messages")) {
      for (JsonNode call : message.path("tool_calls")) {
        call.withObjectProperty("function")
            .put("arguments", call.at("/function/arguments").toString());
      }
    }
    return request.toString();
  }

  /** Unless told not to, it streams: a line for the answer, and one that ends it. */
  @Override
  public Reply reply(String path, JsonNode request, Turn turn) {
    if (!request.path("stream").asBoolean(true)) {
      return new Reply("application/json", line(turn, true).getBytes(UTF_8));
    }
    String lines = line(turn, false) + line(new Turn(null, List.of()), true);
    return new Reply("application/x-ndjson", lines.getBytes(UTF_8));
  }

  private static String line(Turn turn, boolean isLast) {
    ObjectNode line = JSON.createObjectNode().put("model", NAME).put("done", isLast);
    line.put("created_at", "2025-01-01T00:00:00Z");
    ObjectNode message = line.putObject("message").put("role", "assistant");
    message.put("content", Objects.requireNonNullElse(turn.text(), ""));
    for (Call call : turn.calls()) {
      message
          .withArrayProperty("tool_calls")
          .addObject()
          .putObject("function")
          .put("name", call.tool())
          .putRawValue("arguments", new RawValue(call.argumentsAsValue()));
    }
    if (isLast) {
      line.put("done_reason", "stop").put("prompt_eval_count", 1).put("eval_count", 1);
    }
    return line + "\n";
  }
}
