package deliberate.internal.agent.adk.hook;

import com.google.adk.agents.InvocationContext;
import com.google.adk.events.Event;
import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.genai.hook.GeminiContents;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.ToolResult;
import deliberate.internal.run.CallScope;
import io.reactivex.rxjava3.core.Flowable;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;

/** The first agent to run in an invocation begins its run, and the others share it. */
public record AdkAgentHook(AdapterServices services) implements Hook {

  @Override
  @SuppressWarnings("unchecked")
  public void enter(HookedCall hooked) {
    InvocationContext context = hooked.get(InvocationContext.class);
    if (AdkInvocation.isUnderWay(context)) {
      return;
    }
    CallScope known = AdkRunnerHook.asker(context);
    CallScope asker = known != null ? known : services.scopes().here(hooked.owner());
    hooked.onReturn(
        events ->
            Flowable.defer(
                () -> asRun((Flowable<Event>) Objects.requireNonNull(events), context, asker)));
  }

  private Flowable<Event> asRun(
      Flowable<Event> events, InvocationContext context, CallScope asker) {
    AdkInvocation invocation;
    try {
      invocation = AdkInvocation.begin(services, context, asker);
    } catch (RuntimeException | LinkageError fault) {
      services.notices().warnOnce("adk run", "an ADK agent's run could not be begun: " + fault);
      return events;
    }
    AtomicReference<String> lastWords = new AtomicReference<>("");
    return events
        .doOnNext(
            event -> {
              String words = GeminiContents.text(event.content().orElse(null));
              if (!words.isEmpty()) {
                lastWords.set(words);
              }
            })
        .doOnComplete(() -> invocation.end(Outcome.success(lastWords.get())))
        .doOnError(error -> invocation.end(ToolResult.failure(error).outcome()))
        .doOnCancel(() -> invocation.end(Outcome.unknown("The stream was cancelled")));
  }
}
