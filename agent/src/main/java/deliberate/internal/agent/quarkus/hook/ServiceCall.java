package deliberate.internal.agent.quarkus.hook;

import deliberate.internal.agent.langchain4j.hook.Dialogue;
import deliberate.internal.agent.langchain4j.hook.Loop;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.agent.weave.Reflection;
import deliberate.internal.engine.Engine;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.AiServiceTokenStream;

/**
 * Begins an AI service's run on the thread that asked. Quarkus fires no event for a request that
 * follows a tool call, so its thread has to tell whose it is.
 */
public final class ServiceCall implements Hook {
  private final Engine engine;

  public ServiceCall(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(Join join) {
    Dialogue dialogue = Dialogue.begin(engine, join.get(InvocationContext.class));
    join.hold(Loop.ofService(engine, dialogue).enter());
    join.onReturn(
        result -> {
          // A token stream is given a new context, with no id.
          if (result instanceof AiServiceTokenStream stream) {
            dialogue.goOnAs(
                (InvocationContext)
                    Reflection.field(AiServiceTokenStream.class, "invocationContext").get(stream));
          }
          return result;
        });
  }
}
