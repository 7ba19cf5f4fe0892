package deliberate.internal.agent.openai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.adapter.ModelRequest;
import deliberate.internal.run.CallScope;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where one of OpenAI's APIs keeps messages, tools and calls in its JSON. */
sealed interface ApiFormat permits ChatCompletionsFormat, ResponsesFormat {
  /** Tells the engine what a request shows the model, and returns the scope with its task. */
  CallScope hear(AdapterServices services, Map<String, @Nullable Object> request, CallScope scope);

  /** The function tools on offer: the objects with {@code name} and {@code parameters}. */
  List<Map<String, @Nullable Object>> functions(Map<String, @Nullable Object> request);

  /** Adds what a whole answer, or one of its events, says of calls. */
  void scan(Map<String, @Nullable Object> piece, AnswerCalls answer);

  /** A message that is no call or result. Both APIs have the same roles. */
  static void message(ModelRequest request, @Nullable String role, String text) {
    if ("assistant".equals(role)) {
      request.answer();
    } else if ("user".equals(role)) {
      request.user(text);
    } else if (role != null && !role.equals("function")) {
      request.system(text);
    }
  }
}
