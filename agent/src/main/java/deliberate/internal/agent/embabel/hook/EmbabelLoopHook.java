package deliberate.internal.agent.embabel.hook;

import static deliberate.internal.agent.embabel.hook.EmbabelObjects.learnTask;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.text;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import java.util.List;

/** A tool loop, Embabel's or the application's. Outside any run, it is a run of its own. */
public record EmbabelLoopHook(AdapterServices services) implements Hook {
  /** By the scope in which a loop runs, which its parallel calls inherit. */
  private static final WeakIdentityMap<CallScope, String> MODELS = new WeakIdentityMap<>();

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    AgentInvocation invocation = EmbabelProcesses.invocation(services);
    learnTask(services, invocation, hooked.get(List.class));
    hooked.closeAtEnd(services.scopes().enter(invocation.scope()));
    hooked.onThrow(invocation::fail);
    hooked.observeResult(
        Object.class,
        result -> invocation.end(Outcome.success(text(result, "getRawResponseText"))));
  }

  /** Says which model the loop on this thread is asking. */
  static void asks(CallScope scope, String model) {
    MODELS.put(scope, model);
  }

  /** Where the calls of the loop on this thread belong. */
  static CallScope scope(AdapterServices services) {
    return services
        .scopes()
        .here(EmbabelLoopHook.class)
        .withModel(MODELS.get(services.scopes().current()));
  }
}
