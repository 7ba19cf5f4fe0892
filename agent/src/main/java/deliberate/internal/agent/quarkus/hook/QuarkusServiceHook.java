package deliberate.internal.agent.quarkus.hook;

import deliberate.internal.agent.langchain4j.hook.OuterLoop;
import deliberate.internal.agent.langchain4j.hook.ServiceInvocation;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.engine.Engine;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServiceTokenStream;

/**
 * Begins an AI service's run on the thread that asked. Quarkus fires no event for a request that
 * follows a tool call, so its thread has to tell whose it is.
 */
public final class QuarkusServiceHook implements Hook {
  private final Engine engine;

  public QuarkusServiceHook(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(HookedCall join) {
    ServiceInvocation dialogue = ServiceInvocation.begin(engine, join.get(InvocationContext.class));
    join.hold(OuterLoop.ofService(engine, dialogue).enter());
    join.onReturn(
        result -> {
          // A token stream is given a new context, with no id.
          if (result instanceof AiServiceTokenStream stream) {
            dialogue.goOnAs(
                (InvocationContext)
                    PrivateMembers.field(AiServiceTokenStream.class, "invocationContext")
                        .get(stream));
          }
          return result;
        });
  }
}
