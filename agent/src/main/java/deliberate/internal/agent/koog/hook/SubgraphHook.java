package deliberate.internal.agent.koog.hook;

import ai.koog.agents.core.agent.context.AIAgentGraphContextBase;
import ai.koog.agents.core.agent.entity.AIAgentStrategy;
import ai.koog.agents.core.agent.entity.AIAgentSubgraphBase;
import ai.koog.prompt.message.MessagePart;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.run.CallScope;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import kotlin.coroutines.Continuation;

/** Treats a subgraph as a sub-agent: its calls bear its name, and its output is not the user's. */
public final class SubgraphHook implements Hook {
  private final AdapterServices services;
  private final MethodHandle execute;

  public SubgraphHook(AdapterServices services) throws ReflectiveOperationException {
    this.services = services;
    execute =
        MethodHandles.lookup()
            .unreflect(
                PrivateMembers.method(
                    AIAgentSubgraphBase.class,
                    "executeWithInnerContext",
                    AIAgentGraphContextBase.class,
                    Object.class,
                    Continuation.class));
  }

  @Override
  public void enter(HookedCall hooked) {
    // An agent's whole strategy is a subgraph too.
    if (hooked.self() instanceof AIAgentStrategy || !Suspensions.isNewCall(hooked)) {
      return;
    }
    var subgraph = (AIAgentSubgraphBase<?, ?>) hooked.self();
    KoogScope own = KoogScope.of(services.scopes(), hooked).forSubgraph(subgraph.getName());
    Object context = hooked.args()[0];
    Object input = hooked.args()[1];
    Suspensions.Body run =
        caller -> execute.invokeWithArguments(subgraph, context, input, Suspensions.again(caller));
    Suspensions.Next remember =
        (output, error, unused) -> {
          services.memory().returned(own.scope(), subgraph.getName(), KoogAgentHook.textOf(output));
          return Suspensions.result(output, error);
        };
    Suspensions.instead(
        hooked,
        caller -> Suspensions.then(inner -> Suspensions.within(own, run, inner), remember, caller));
  }

  /**
   * Koog answers the call that ends a subtask by itself. If that runs a tool of the application's,
   * the backstop takes it through the gate.
   */
  public record Finishing(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      MessagePart.Tool.Call call = hooked.find(MessagePart.Tool.Call.class);
      if (call != null) {
        CallScope scope = KoogScope.of(services.scopes(), hooked).scope();
        services.announcements().notRun(call.getTool(), call.getId(), scope);
      }
    }
  }
}
