package deliberate.internal.agent.loop;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.run.CallScope;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where one provider's API keeps messages, tools and calls in its JSON. */
public interface ApiFormat {
  /** Tells the engine what a request shows the model, and returns the scope with its task. */
  CallScope hear(AdapterServices services, Map<String, @Nullable Object> request, CallScope scope);

  /** The function tools on offer: the objects with a {@code name} and a schema. */
  List<Map<String, @Nullable Object>> functions(Map<String, @Nullable Object> request);

  /** Adds what a whole answer, or one of its events, says of calls. */
  void scan(Map<String, @Nullable Object> piece, boolean isEvent, AnswerCalls answer);
}
