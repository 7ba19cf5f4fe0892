package deliberate.internal.agent.adk.hook;

import com.google.adk.tools.BaseTool;
import com.google.adk.tools.ToolContext;
import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.capture.Capture;
import deliberate.internal.run.CallScope;
import io.reactivex.rxjava3.core.Maybe;
import java.util.Map;
import java.util.Objects;

/**
 * The application's plugins and callbacks, which may change a call or answer in its tool's place.
 */
public record BeforeToolHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) {
    BaseTool tool = hooked.get(BaseTool.class);
    Map<?, ?> args = hooked.get(Map.class);
    ToolContext context = hooked.get(ToolContext.class);
    if (!AdkAdapter.isGuarded(tool)) {
      return;
    }
    // The map is ADK's copy for this call, so the session keeps what the model sent.
    if (services.capture().asks()) {
      AdkCall.of(context)
          .deliberation
          .set(Capture.deliberation(args.remove(Capture.PROPERTY), null));
    }
    hooked.onReturn(
        answer ->
            ((Maybe<?>) Objects.requireNonNull(answer))
                .doOnSuccess(result -> answered(tool, args, context, result)));
  }

  /**
   * A callback may have refused the call, answered from a cache, or done the tool's work itself.
   * The last must be assumed if it reports a success where the rules would not simply have agreed.
   */
  private void answered(BaseTool tool, Map<?, ?> args, ToolContext context, Object answer) {
    AdkCall shared = AdkCall.of(context);
    if (shared.metGate) {
      return;
    }
    try {
      CallScope scope = AdkInvocation.scope(services, context.invocationContext());
      Call call = AdkAdapter.translate(services, tool, args, context, shared.deliberation.get());
      Outcome outcome = AdkResults.FORMAT.read(answer).outcome();
      if (outcome.status() == Outcome.Status.SUCCESS
          && !services.gate().wouldSimplyAllow(call, scope)) {
        services.announcements().answered(call, outcome, scope);
      } else {
        services.announcements().notRun(call, outcome, scope);
      }
    } catch (RuntimeException | LinkageError fault) {
      services
          .notices()
          .warnOnce("adk callback", "a callback's answer could not be recorded: " + fault);
    }
  }
}
