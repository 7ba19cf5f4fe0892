package deliberate.internal.agent.openai.hook;

import deliberate.internal.engine.Engine;
import deliberate.internal.run.Scope;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code POST /chat/completions}. */
final class ChatCompletions implements Protocol {
  @Override
  public Scope hear(Engine engine, Map<String, @Nullable Object> request, Scope scope) {
    Transcript transcript = new Transcript();
    for (var message : Wire.objects(request, "messages")) {
      String role = Wire.text(message, "role");
      if ("tool".equals(role)) {
        transcript.result(Wire.text(message, "tool_call_id"), Wire.content(message, "content"));
      } else {
        transcript.message(role, Wire.content(message, "content"));
      }
      for (var call : Wire.objects(message, "tool_calls")) {
        transcript.call(Wire.text(call, "id"), Wire.text(Wire.object(call, "function"), "name"));
      }
    }
    return transcript.tell(engine, scope, request.containsKey("tools"));
  }

  @Override
  public List<Map<String, @Nullable Object>> functions(Map<String, @Nullable Object> request) {
    return Wire.objects(request, "tools").stream()
        .filter(tool -> "function".equals(tool.get("type")))
        .map(tool -> Wire.object(tool, "function"))
        .toList();
  }

  @Override
  public void scan(Map<String, @Nullable Object> piece, Answer answer) {
    answer.setModel(Wire.text(piece, "model"));
    for (var choice : Wire.objects(piece, "choices")) {
      String index = String.valueOf(choice.get("index"));
      var calls =
          Wire.objects(
              Wire.object(choice, answer.isStreamed() ? "delta" : "message"), "tool_calls");
      for (int i = 0; i < calls.size(); i++) {
        var call = calls.get(i);
        var function = Wire.object(call, "function");
        answer
            .call(index, String.valueOf(answer.isStreamed() ? call.getOrDefault("index", i) : i))
            .named(Wire.text(call, "id"), Wire.text(function, "name"))
            .fragment(function, "arguments");
      }
      if (Wire.text(choice, "finish_reason") != null) {
        answer.finish(index);
      }
    }
  }
}
