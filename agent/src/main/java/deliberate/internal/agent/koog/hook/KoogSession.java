package deliberate.internal.agent.koog.hook;

import ai.koog.serialization.JSONSerializer;
import deliberate.internal.gate.AnnouncedCalls;
import deliberate.internal.run.CallScope;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the hooks share during one run of one agent. */
final class KoogSession {
  private final JSONSerializer serializer;
  private final Map<String, String> modelsByAgent = new ConcurrentHashMap<>();
  private final Map<String, AnnouncedCalls.Reply> decisions = new ConcurrentHashMap<>();

  KoogSession(JSONSerializer serializer) {
    this.serializer = serializer;
  }

  JSONSerializer serializer() {
    return serializer;
  }

  /** The agent and each of its subgraphs may have a model of their own. */
  void modelAsked(CallScope scope, String model) {
    modelsByAgent.put(String.valueOf(scope.agent()), model);
  }

  CallScope withLatestModel(CallScope scope) {
    return scope.withModel(modelsByAgent.get(String.valueOf(scope.agent())));
  }

  /** Keeps the reply to a {@code record_decision} that was run as the model's answer came in. */
  void decided(@Nullable String callId, AnnouncedCalls.Reply reply) {
    decisions.put(String.valueOf(callId), reply);
  }

  AnnouncedCalls.@Nullable Reply replyTo(@Nullable String callId) {
    return decisions.get(String.valueOf(callId));
  }
}
