package deliberate.internal.agent.openai.hook;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.run.CallScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one request shows the model, in the order of its messages. */
final class RequestMessages {
  private record Result(String tool, @Nullable String callId, String text) {}

  private final Map<@Nullable String, @Nullable String> toolsByCall = new HashMap<>();
  private final List<ConversationEvent> events = new ArrayList<>();

  /** The results that the model has not yet replied to. */
  private final List<Result> fresh = new ArrayList<>();

  private @Nullable String task;

  void message(@Nullable String role, String text) {
    if ("assistant".equals(role)) {
      fresh.clear();
    } else if (role != null && !role.equals("function") && !text.isEmpty()) {
      events.add(new ConversationEvent.Told(text));
      task = role.equals("user") ? text : task;
    }
  }

  void call(@Nullable String id, @Nullable String tool) {
    toolsByCall.put(id, tool);
  }

  void result(@Nullable String callId, String text) {
    String tool = Objects.requireNonNullElse(toolsByCall.get(callId), "");
    events.add(new ConversationEvent.Returned(tool, text));
    fresh.add(new Result(tool, callId, text));
  }

  /** These APIs have no mark for an error, so any result that the model is shown is a success. */
  CallScope tell(AdapterServices services, CallScope asking, boolean offersTools) {
    CallScope scope = asking.withTask(task);
    for (Result result : fresh) {
      Outcome outcome = Outcome.success(result.text());
      services.announcements().answered(result.tool(), result.callId(), outcome, scope);
    }
    if (offersTools) {
      events.forEach(event -> services.memory().remember(scope, event));
    }
    return scope;
  }
}
