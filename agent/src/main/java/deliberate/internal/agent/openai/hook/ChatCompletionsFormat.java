package deliberate.internal.agent.openai.hook;

import static deliberate.internal.agent.loop.LenientJson.object;
import static deliberate.internal.agent.loop.LenientJson.text;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.adapter.ModelRequest;
import deliberate.internal.agent.loop.AnswerCalls;
import deliberate.internal.agent.loop.ApiFormat;
import deliberate.internal.agent.loop.LenientJson;
import deliberate.internal.run.CallScope;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code POST /chat/completions}. */
final class ChatCompletionsFormat implements ApiFormat {
  @Override
  public CallScope hear(
      AdapterServices services, Map<String, @Nullable Object> request, CallScope scope) {
    ModelRequest messages = new ModelRequest(RequestHook.SOURCE);
    for (var message : LenientJson.objects(request, "messages")) {
      String role = text(message, "role");
      if ("tool".equals(role)) {
        messages.result(
            text(message, "tool_call_id"), null, LenientJson.content(message, "content"), false);
      } else {
        OpenAiRoles.message(messages, role, LenientJson.content(message, "content"));
      }
      for (var call : LenientJson.objects(message, "tool_calls")) {
        var function = object(call, "function");
        messages.call(text(call, "id"), text(function, "name"), text(function, "arguments"));
      }
    }
    return messages.tell(services, scope, request.containsKey("tools"));
  }

  @Override
  public List<Map<String, @Nullable Object>> functions(Map<String, @Nullable Object> request) {
    return LenientJson.objects(request, "tools").stream()
        .filter(tool -> "function".equals(tool.get("type")))
        .map(tool -> object(tool, "function"))
        .toList();
  }

  @Override
  public void scan(Map<String, @Nullable Object> piece, boolean isEvent, AnswerCalls answer) {
    answer.setModel(text(piece, "model"));
    for (var choice : LenientJson.objects(piece, "choices")) {
      String index = String.valueOf(choice.get("index"));
      var calls = LenientJson.objects(object(choice, isEvent ? "delta" : "message"), "tool_calls");
      for (int i = 0; i < calls.size(); i++) {
        var call = calls.get(i);
        var function = object(call, "function");
        answer
            .call(index, String.valueOf(isEvent ? call.getOrDefault("index", i) : i))
            .named(text(call, "id"), text(function, "name"))
            .fragment(function, "arguments");
      }
      if (text(choice, "finish_reason") != null) {
        answer.finish(index);
      }
    }
  }
}
