package deliberate.internal.agent.springai.hook;

import deliberate.api.Principal;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.policy.Arguments;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.ExpectedCall;
import deliberate.internal.run.RunState;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatResponse;

/**
 * Spring AI 2.1's own confirmations. The manager throws before it runs any call of an answer, and
 * the application later hands it the same answer with a decision on each call. Older releases lack
 * these types, so they are reached by name.
 */
final class Confirmations {
  private static final String PAUSE =
      "org.springframework.ai.model.tool.ToolCallConfirmationRequiredException";

  /** By the answer's first call. */
  private static final WeakIdentityMap<AssistantMessage.ToolCall, Paused> PAUSED =
      new WeakIdentityMap<>();

  /**
   * What would be lost with the run that the pause ends.
   *
   * @param reasons what {@code record_decision} said of these calls
   */
  private record Paused(
      @Nullable Principal asker, @Nullable String conversation, Queue<Reasons> reasons) {}

  private record Reasons(String tool, Deliberation deliberation) {}

  private Confirmations() {}

  static boolean isPause(Throwable thrown) {
    return thrown.getClass().getName().equals(PAUSE);
  }

  static void pause(AdapterServices services, ChatResponse response, CallScope scope) {
    List<AssistantMessage.ToolCall> calls = SpringAiMessages.calls(response);
    var paused = new Paused(scope.principal(), scope.conversation(), new ConcurrentLinkedQueue<>());
    PAUSED.put(calls.get(0), paused);
    if (scope.run().origin() != RunState.Origin.INVOCATION) {
      return;
    }
    for (AssistantMessage.ToolCall call : calls) {
      Arguments sent = services.capture().read(call.arguments()).arguments();
      ExpectedCall said =
          scope.run().expectedCalls().take(String.valueOf(call.name()), null, sent, scope);
      if (said != null
          && said.deliberation() != null
          && (said.intent() == null || said.intent().withdraw())) {
        paused.reasons().add(new Reasons(said.tool(), said.deliberation()));
      }
    }
  }

  /** A paused answer's calls stay those of its user and conversation, whoever confirms them. */
  static CallScope resume(AdapterServices services, ChatResponse response, CallScope here) {
    List<AssistantMessage.ToolCall> calls = SpringAiMessages.calls(response);
    Paused paused = calls.isEmpty() ? null : PAUSED.get(calls.get(0));
    if (paused == null) {
      return here;
    }
    CallScope scope = here.withPrincipal(paused.asker()).withConversation(paused.conversation());
    for (Reasons said; (said = paused.reasons().poll()) != null; ) {
      services
          .announcements()
          .deliberated(ChatInvocations.SOURCE, said.tool(), said.deliberation(), scope);
    }
    return scope;
  }

  /** The calls that the manager may make: all of them, if there are no decisions. */
  static List<AssistantMessage.ToolCall> allowed(
      AdapterServices services, ChatResponse response, @Nullable Object decisions, CallScope scope)
      throws ReflectiveOperationException {
    List<AssistantMessage.ToolCall> calls = SpringAiMessages.calls(response);
    if (decisions == null || calls.isEmpty()) {
      return calls;
    }
    Class<?> type = decisions.getClass();
    Method keysOf = type.getMethod("toolCallKeys", AssistantMessage.class);
    var keys = (List<?>) keysOf.invoke(null, SpringAiMessages.calling(response));
    List<AssistantMessage.ToolCall> allowed = new ArrayList<>();
    for (int i = 0; i < calls.size(); i++) {
      Object decision = type.getMethod("decisionOn", String.class).invoke(decisions, keys.get(i));
      if (decision == null || (boolean) decision.getClass().getMethod("allowed").invoke(decision)) {
        allowed.add(calls.get(i));
      } else {
        ModelRounds.notRun(services, calls.get(i), scope);
      }
    }
    return allowed;
  }
}
