package deliberate.internal.agent.loop;

import deliberate.internal.adapter.ModelRequest;
import deliberate.internal.run.CallScope;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a request leaves out when it continues from an answer that the service has kept. */
public final class EarlierAnswers {
  private static final int REMEMBERED = 1_000;

  private record Earlier(String task, Map<String, String> toolsByCall) {}

  private final Map<String, Earlier> byId = new LinkedHashMap<>();

  public synchronized void add(@Nullable String answerId, AnswerCalls answer) {
    Map<String, String> toolsByCall = answer.toolsByCall();
    if (answerId != null && !toolsByCall.isEmpty()) {
      byId.put(answerId, new Earlier(answer.scope().task(), toolsByCall));
      if (byId.size() > REMEMBERED) {
        byId.remove(byId.keySet().iterator().next());
      }
    }
  }

  /** Gives the request that answer's calls, and returns the scope with that answer's task. */
  public synchronized CallScope resume(
      @Nullable String answerId, ModelRequest request, CallScope scope) {
    Earlier earlier = byId.get(answerId);
    if (earlier == null) {
      return scope;
    }
    earlier.toolsByCall().forEach((id, tool) -> request.call(id, tool, null));
    return scope.withTask(earlier.task());
  }
}
