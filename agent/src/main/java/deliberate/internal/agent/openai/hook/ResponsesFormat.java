package deliberate.internal.agent.openai.hook;

import static deliberate.internal.agent.openai.hook.LenientJson.object;
import static deliberate.internal.agent.openai.hook.LenientJson.text;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.adapter.ModelRequest;
import deliberate.internal.run.CallScope;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code POST /responses}. */
final class ResponsesFormat implements ApiFormat {
  private static final int REMEMBERED = 1_000;
  private static final String ONLY_CHOICE = "output";
  private static final Set<String> ENDINGS =
      Set.of("response.completed", "response.incomplete", "response.failed");

  /** What a request that gives {@code previous_response_id} leaves out. */
  private record Earlier(String task, Map<String, @Nullable String> toolsByCall) {}

  private final Map<String, Earlier> byId =
      Collections.synchronizedMap(
          new LinkedHashMap<>() {
            @Override
            protected boolean removeEldestEntry(Map.Entry<String, Earlier> eldest) {
              return size() > REMEMBERED;
            }
          });

  @Override
  public CallScope hear(
      AdapterServices services, Map<String, @Nullable Object> request, CallScope scope) {
    ModelRequest messages = new ModelRequest(AnswerCalls.SOURCE);
    Earlier earlier = byId.get(text(request, "previous_response_id"));
    if (earlier != null) {
      earlier.toolsByCall().forEach((id, tool) -> messages.call(id, tool, null));
    }
    messages.system(LenientJson.content(request, "instructions"));
    if (request.get("input") instanceof String asked) {
      messages.user(asked);
    }
    for (var item : LenientJson.objects(request, "input")) {
      if (isCall(item)) {
        messages.call(text(item, "call_id"), text(item, "name"), text(item, "arguments"));
      } else if ("function_call_output".equals(item.get("type"))) {
        messages.result(text(item, "call_id"), null, LenientJson.content(item, "output"), false);
      } else {
        ApiFormat.message(messages, text(item, "role"), LenientJson.content(item, "content"));
      }
    }
    CallScope continued = earlier == null ? scope : scope.withTask(earlier.task());
    return messages.tell(services, continued, request.containsKey("tools"));
  }

  @Override
  public List<Map<String, @Nullable Object>> functions(Map<String, @Nullable Object> request) {
    return LenientJson.objects(request, "tools").stream()
        .filter(tool -> "function".equals(tool.get("type")))
        .toList();
  }

  @Override
  public void scan(Map<String, @Nullable Object> piece, AnswerCalls answer) {
    String type = String.valueOf(piece.get("type"));
    String place = String.valueOf(piece.get("output_index"));
    if (!answer.isStreamed()) {
      end(piece, answer);
    } else if (ENDINGS.contains(type)) {
      end(object(piece, "response"), answer);
    } else if (type.equals("response.function_call_arguments.delta")) {
      answer.call(ONLY_CHOICE, place).fragment(piece, "delta");
    } else if (type.equals("response.function_call_arguments.done")) {
      answer.call(ONLY_CHOICE, place).whole(piece, "arguments");
    } else {
      item(object(piece, "item"), place, answer);
    }
  }

  private void end(Map<String, @Nullable Object> response, AnswerCalls answer) {
    answer.setModel(text(response, "model"));
    Map<String, @Nullable String> toolsByCall = new HashMap<>();
    var output = LenientJson.objects(response, "output");
    for (int i = 0; i < output.size(); i++) {
      var item = output.get(i);
      item(item, String.valueOf(i), answer);
      if (isCall(item) && item.get("call_id") instanceof String id) {
        toolsByCall.put(id, text(item, "name"));
      }
    }
    if (!toolsByCall.isEmpty() && response.get("id") instanceof String id) {
      byId.put(id, new Earlier(answer.scope().task(), toolsByCall));
    }
    answer.finish(ONLY_CHOICE);
  }

  private static void item(Map<String, @Nullable Object> item, String place, AnswerCalls answer) {
    if (isCall(item)) {
      answer
          .call(ONLY_CHOICE, place)
          .named(text(item, "call_id"), text(item, "name"))
          .whole(item, "arguments");
    }
  }

  private static boolean isCall(Map<String, @Nullable Object> item) {
    return "function_call".equals(item.get("type"));
  }
}
