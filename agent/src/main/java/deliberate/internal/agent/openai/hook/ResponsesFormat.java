package deliberate.internal.agent.openai.hook;

import static deliberate.internal.agent.loop.LenientJson.object;
import static deliberate.internal.agent.loop.LenientJson.text;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.adapter.ModelRequest;
import deliberate.internal.agent.loop.AnswerCalls;
import deliberate.internal.agent.loop.ApiFormat;
import deliberate.internal.agent.loop.EarlierAnswers;
import deliberate.internal.agent.loop.LenientJson;
import deliberate.internal.run.CallScope;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code POST /responses}. */
final class ResponsesFormat implements ApiFormat {
  private static final String ONLY_CHOICE = "output";
  private static final Set<String> ENDINGS =
      Set.of("response.completed", "response.incomplete", "response.failed");

  private final EarlierAnswers earlier = new EarlierAnswers();

  @Override
  public CallScope hear(
      AdapterServices services, Map<String, @Nullable Object> request, CallScope scope) {
    ModelRequest messages = new ModelRequest(RequestHook.SOURCE);
    CallScope continued = earlier.resume(text(request, "previous_response_id"), messages, scope);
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
        OpenAiRoles.message(messages, text(item, "role"), LenientJson.content(item, "content"));
      }
    }
    return messages.tell(services, continued, request.containsKey("tools"));
  }

  @Override
  public List<Map<String, @Nullable Object>> functions(Map<String, @Nullable Object> request) {
    return LenientJson.objects(request, "tools").stream()
        .filter(tool -> "function".equals(tool.get("type")))
        .toList();
  }

  @Override
  public void scan(Map<String, @Nullable Object> piece, boolean isEvent, AnswerCalls answer) {
    String type = String.valueOf(piece.get("type"));
    String place = String.valueOf(piece.get("output_index"));
    if (!isEvent) {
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
    var output = LenientJson.objects(response, "output");
    for (int i = 0; i < output.size(); i++) {
      item(output.get(i), String.valueOf(i), answer);
    }
    earlier.add(text(response, "id"), answer);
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
