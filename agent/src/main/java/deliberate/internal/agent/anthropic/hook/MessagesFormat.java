package deliberate.internal.agent.anthropic.hook;

import static deliberate.internal.agent.loop.LenientJson.object;
import static deliberate.internal.agent.loop.LenientJson.text;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.adapter.ModelRequest;
import deliberate.internal.agent.loop.AnswerCalls;
import deliberate.internal.agent.loop.ApiFormat;
import deliberate.internal.agent.loop.EarlierAnswers;
import deliberate.internal.agent.loop.LenientJson;
import deliberate.internal.json.Json;
import deliberate.internal.run.CallScope;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One exchange with {@code POST /v1/messages}. */
final class MessagesFormat implements ApiFormat {
  private final EarlierAnswers earlier;
  private @Nullable String streamedId;

  MessagesFormat(EarlierAnswers earlier) {
    this.earlier = earlier;
  }

  /** A thread's later requests leave out the tools, which the service has kept. */
  static boolean mayHaveTools(Map<String, @Nullable Object> request) {
    return request.containsKey("thread") || !tools(request).isEmpty();
  }

  @Override
  public CallScope hear(
      AdapterServices services, Map<String, @Nullable Object> request, CallScope scope) {
    ModelRequest messages = new ModelRequest(MessagesRequestHook.SOURCE);
    String previous = text(object(request, "thread"), "previous_message_id");
    CallScope continued = earlier.resume(previous, messages, scope);
    messages.system(LenientJson.content(request, "system"));
    for (var message : LenientJson.objects(request, "messages")) {
      switch (String.valueOf(message.get("role"))) {
        case "assistant" -> messages.answer();
        case "user" -> messages.user(LenientJson.content(message, "content"));
        default -> messages.system(LenientJson.content(message, "content"));
      }
      for (var block : LenientJson.objects(message, "content")) {
        if (isCall(block)) {
          messages.call(text(block, "id"), text(block, "name"), block.get("input"));
        } else if ("tool_result".equals(block.get("type"))) {
          boolean isError = Boolean.TRUE.equals(block.get("is_error"));
          messages.result(
              text(block, "tool_use_id"), null, resultText(block.get("content")), isError);
        }
      }
    }
    return messages.tell(services, continued, mayHaveTools(request));
  }

  /** Anthropic's own tools, such as memory, have no schema here. */
  @Override
  public List<Map<String, @Nullable Object>> functions(Map<String, @Nullable Object> request) {
    return tools(request).stream().filter(tool -> tool.containsKey("input_schema")).toList();
  }

  @Override
  public void scan(Map<String, @Nullable Object> piece, boolean isEvent, AnswerCalls answer) {
    if (!isEvent) {
      answer.setModel(text(piece, "model"));
      var blocks = LenientJson.objects(piece, "content");
      for (int i = 0; i < blocks.size(); i++) {
        start(blocks.get(i), String.valueOf(i), answer);
      }
      earlier.add(text(piece, "id"), answer);
      return;
    }
    String index = String.valueOf(piece.get("index"));
    switch (String.valueOf(piece.get("type"))) {
      case "message_start" -> {
        streamedId = text(object(piece, "message"), "id");
        answer.setModel(text(object(piece, "message"), "model"));
      }
      case "content_block_start" -> start(object(piece, "content_block"), index, answer);
      case "content_block_delta" -> {
        if (answer.isOpen(index)) {
          answer.call(index, "").fragment(object(piece, "delta"), "partial_json");
        }
      }
      case "content_block_stop" -> answer.finish(index);
      case "message_stop" -> earlier.add(streamedId, answer);
      default -> {}
    }
  }

  /** A result's content is text, or blocks. One that is no text block is given as its JSON. */
  static String resultText(@Nullable Object content) {
    if (!(content instanceof List<?> blocks)) {
      return content == null ? "" : content.toString();
    }
    StringJoiner texts = new StringJoiner("\n");
    for (Object block : blocks) {
      if (Json.at(block, "text") instanceof String text) {
        texts.add(text);
      } else if (!"base64".equals(Json.at(block, "source", "type"))) {
        texts.add(Json.write(block));
      }
    }
    return texts.toString();
  }

  /** Those of the request, and those that a message adds later. */
  private static List<Map<String, @Nullable Object>> tools(Map<String, @Nullable Object> request) {
    List<Map<String, @Nullable Object>> tools = LenientJson.objects(request, "tools");
    for (var message : LenientJson.objects(request, "messages")) {
      for (var block : LenientJson.objects(message, "content")) {
        if ("tool_addition".equals(block.get("type"))) {
          tools.add(object(object(block, "tool"), "definition"));
        }
      }
    }
    return tools;
  }

  private static void start(Map<String, @Nullable Object> block, String index, AnswerCalls answer) {
    if (isCall(block)) {
      answer.call(index, "").named(text(block, "id"), text(block, "name")).value(block, "input");
    }
  }

  private static boolean isCall(Map<String, @Nullable Object> block) {
    return "tool_use".equals(block.get("type"));
  }
}
