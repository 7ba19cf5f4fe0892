package deliberate.internal.agent.openai.hook;

import com.openai.core.JsonValue;
import com.openai.models.beta.agents.AgentFunctionCallItem;
import com.openai.models.beta.agents.AgentFunctionCallOutputParam;
import com.openai.models.beta.agents.AgentSessionEvent;
import com.openai.models.beta.agents.AgentSessionInputParam.AgentSessionInputToolResult;
import com.openai.models.beta.agents.sessions.events.EventCreateParams;
import com.openai.models.beta.agents.sessions.events.EventStreamParams;
import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.config.CaptureConfig.Style;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.gate.Call;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.run.CallScope;
import deliberate.internal.value.JavaValues;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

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
    AgentFunctionCallItem chosen =
        event.turnItemAdded().flatMap(added -> added.item().functionCall()).orElse(null);
    var handlers = (Map<?, ?>) PrivateMembers.field(hooked.owner(), "handlers").get(hooked.self());
    if (chosen == null || !handlers.containsKey(chosen.name())) {
      return;
    }
    if (!isNew(hooked.self(), chosen)) {
      hooked.skip(CompletableFuture.completedFuture(null));
      return;
    }
    var session =
        (EventStreamParams) hooked.owner().getMethod("streamParams").invoke(hooked.self());
    CallScope scope =
        services
            .scopes()
            .here(SessionToolHook.class)
            .withConversation(session.sessionId().orElse(null));
    SentArguments sent = read(chosen._arguments());
    Admission admission =
        services
            .gate()
            .enter(
                Call.of(SOURCE, chosen.name(), chosen.callId(), sent).askedIn(Style.INLINE), scope);
    if (admission instanceof Admission.Refused refused) {
      hooked.skip(
          CompletableFuture.completedFuture(refusal(session, chosen, refused.refusal().message())));
      return;
    }
    AdmittedCall admitted = (AdmittedCall) admission;
    hooked.hold(admitted.enter());
    hooked.onThrow(admitted::threw);
    hooked.onReturn(
        pending ->
            follow(
                (CompletableFuture<?>) Objects.requireNonNull(pending), chosen.name(), admitted));
    if (sent.stripped()) {
      AgentFunctionCallItem clean =
          chosen.toBuilder().arguments(JsonValue.from(sent.json())).build();
      hooked.replace(
          event,
          AgentSessionEvent.ofTurnItemAdded(
              event.asTurnItemAdded().toBuilder().item(clean).build()));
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

  private static EventCreateParams refusal(
      EventStreamParams session, AgentFunctionCallItem chosen, String message) {
    return EventCreateParams.builder()
        .sessionId(session.sessionId())
        .idempotencyKey(UUID.randomUUID().toString())
        .putAllAdditionalHeaders(session._additionalHeaders())
        .addEvent(
            AgentSessionInputToolResult.builder()
                .turnId(chosen.turnId())
                .callId(chosen.callId())
                .success(false)
                .error(message)
                .build())
        .build();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the SDK keeps the future that it made
  private Object follow(CompletableFuture<?> pending, String tool, AdmittedCall admitted) {
    pending.whenComplete((reply, error) -> settle(reply, tool, admitted));
    return pending;
  }

  private void settle(@Nullable Object reply, String tool, AdmittedCall admitted) {
    if (!(reply instanceof EventCreateParams events)) {
      admitted.settle(Outcome.unknown("The stream was closed before the tool had ended"));
      return;
    }
    AgentSessionInputToolResult result = events.events().get(0).asAgentSessionInputToolResult();
    if (result.success()) {
      String text = result.output().map(SessionToolHook::text).orElse("");
      admitted.settle(Outcome.success(text));
      services.memory().remember(admitted.scope(), new ConversationEvent.Returned(tool, text));
    } else {
      admitted.settle(Outcome.failure(result.error().orElse("")));
    }
  }

  private static String text(AgentFunctionCallOutputParam output) {
    return output.isString()
        ? output.asString()
        : String.valueOf(JavaValues.summary(JsonValue.from(output).convert(Object.class)));
  }
}
