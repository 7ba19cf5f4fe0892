package deliberate.internal.agent.openai.hook;

import com.openai.core.JsonValue;
import com.openai.models.beta.agents.AgentFunctionCallItem;
import com.openai.models.beta.agents.AgentSessionEvent;
import com.openai.models.beta.agents.sessions.events.EventStreamParams;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.call.Call;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.config.CaptureConfig.Style;
import deliberate.internal.gate.Admission;
import deliberate.internal.run.CallScope;
import deliberate.internal.value.JavaValues;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * The tool hook of an agent's session. The hooked method takes each event of one turn's stream,
 * runs the handler if it is a call, and gives the result to send back.
 */
public final class SessionToolHook implements Hook {
  private static final String SOURCE = "openai-agents";

  private final AdapterServices services;

  /** A stream may repeat a call under a new event id. The SDK runs it once. */
  private final WeakIdentityMap<Object, Set<List<String>>> metByStream = new WeakIdentityMap<>();

  public SessionToolHook(AdapterServices services) {
    this.services = services;
  }

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    AgentSessionEvent event = hooked.get(AgentSessionEvent.class);
    var chosen = event.turnItemAdded().flatMap(added -> added.item().functionCall()).orElse(null);
    var handlers = (Map<?, ?>) hooked.field("handlers");
    if (chosen == null) {
      return;
    }
    if (!handlers.containsKey(chosen.name())) {
      String finding =
          chosen.name()
              + " has no handler in its OpenAI agent session, so it may run UNGUARDED and unrecorded. Give it a handler, or call it through run.call";
      services.notices().warnOnce("no handler " + chosen.name(), finding);
      return;
    }
    if (!isNew(hooked.self(), chosen)) {
      hooked.skip(CompletableFuture.completedFuture(null));
      return;
    }
    var session =
        (EventStreamParams) hooked.owner().getMethod("streamParams").invoke(hooked.self());
    String conversation = session.sessionId().orElse(null);
    CallScope scope = services.scopes().here(SessionToolHook.class).withConversation(conversation);
    SentArguments sent = read(chosen._arguments());
    Call call =
        Call.of(SOURCE, chosen.name(), chosen.callId(), sent).askedIn(Style.INLINE).restorable();
    Admission admission = services.gate().enter(call, scope);
    SessionResults results = new SessionResults(session, chosen);
    if (admission instanceof Admission.Refused refused) {
      Object refusal = results.write(ToolResult.failure(refused.refusal().message()), null);
      hooked.skip(CompletableFuture.completedFuture(refusal));
      return;
    }
    hooked.runAs(admission.orThrow(), results);
    sent = admission.orThrow().asRun(call).sent();
    if (sent.stripped()) {
      var clean = chosen.toBuilder().arguments(JsonValue.from(sent.json())).build();
      var added = event.asTurnItemAdded().toBuilder().item(clean).build();
      hooked.replace(event, AgentSessionEvent.ofTurnItemAdded(added));
    }
  }

  /** One stream's events come one at a time. */
  private boolean isNew(Object stream, AgentFunctionCallItem chosen) {
    Set<List<String>> met = metByStream.get(stream);
    if (met == null) {
      met = new HashSet<>();
      metByStream.put(stream, met);
    }
    return met.add(List.of(chosen.turnId(), chosen.callId()));
  }

  /** They come as an object, or as a string that holds one. */
  private SentArguments read(JsonValue arguments) {
    Object value = arguments.isMissing() ? null : arguments.convert(Object.class);
    return value instanceof Map<?, ?> object
        ? services.capture().read(JavaValues.arguments(object))
        : services.capture().read(value instanceof String text ? text : JavaValues.summary(value));
  }
}
