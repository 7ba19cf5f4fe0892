package deliberate.internal.harness;

import static deliberate.internal.harness.ScriptedModel.JSON;
import static deliberate.internal.harness.ScriptedModel.NAME;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import deliberate.internal.harness.ScriptedModel.Call;
import deliberate.internal.harness.ScriptedModel.Turn;
import org.jspecify.annotations.Nullable;

/** OpenAI's chat completions, which answers every path that no other format takes. */
final class ChatCompletionsWire implements WireFormat {
  @Override
  public boolean serves(String path) {
    return true;
  }

  @Override
  public String asChatRequest(String body) {
    return body;
  }

  @Override
  public Reply reply(String path, JsonNode request, Turn turn) {
    return request.path("stream").asBoolean()
        ? new Reply("text/event-stream", streamed(turn).getBytes(UTF_8))
        : new Reply("application/json", whole(turn).getBytes(UTF_8));
  }

  private static String whole(Turn turn) {
    ObjectNode message =
        JSON.createObjectNode().put("role", "assistant").put("content", turn.text());
    for (Call call : turn.calls()) {
      opening(call, message.withArrayProperty("tool_calls"))
          .withObjectProperty("function")
          .put("arguments", call.arguments());
    }
    return completion("chat.completion", "message", message, finishReason(turn));
  }

  /** As OpenAI does: a call's name in one chunk, and its arguments in later ones. */
  private static String streamed(Turn turn) {
    StringBuilder events = new StringBuilder();
    chunk(
        events, JSON.createObjectNode().put("role", "assistant").put("content", turn.text()), null);
    for (int index = 0; index < turn.calls().size(); index++) {
      Call call = turn.calls().get(index);
      ObjectNode first = JSON.createObjectNode();
      opening(call, first.putArray("tool_calls"))
          .put("index", index)
          .withObjectProperty("function")
          .put("arguments", "");
      chunk(events, first, null);
      if (call.arguments() != null) {
        ObjectNode rest = JSON.createObjectNode();
        rest.putArray("tool_calls")
            .addObject()
            .put("index", index)
            .putObject("function")
            .put("arguments", call.arguments());
        chunk(events, rest, null);
      }
    }
    chunk(events, JSON.createObjectNode(), finishReason(turn));
    return events.append("data: [DONE]\n\n").toString();
  }

  private static ObjectNode opening(Call call, ArrayNode calls) {
    ObjectNode node = calls.addObject().put("id", call.id()).put("type", "function");
    node.putObject("function").put("name", call.tool());
    return node;
  }

  private static void chunk(StringBuilder events, ObjectNode delta, @Nullable String finishReason) {
    events
        .append("data: ")
        .append(completion("chat.completion.chunk", "delta", delta, finishReason))
        .append("\n\n");
  }

  private static String completion(
      String kind, String field, ObjectNode content, @Nullable String finishReason) {
    ObjectNode completion = JSON.createObjectNode();
    completion.put("id", "chatcmpl-1").put("object", kind).put("created", 1).put("model", NAME);
    completion
        .putArray("choices")
        .addObject()
        .put("index", 0)
        .put("finish_reason", finishReason)
        .set(field, content);
    if (finishReason != null) {
      completion
          .putObject("usage")
          .put("prompt_tokens", 1)
          .put("completion_tokens", 1)
          .put("total_tokens", 2);
    }
    return completion.toString();
  }

  private static String finishReason(Turn turn) {
    return turn.calls().isEmpty() ? "stop" : "tool_calls";
  }
}
