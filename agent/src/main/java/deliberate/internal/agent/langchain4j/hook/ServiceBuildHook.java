package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.engine.Engine;
import dev.langchain4j.service.AiServiceContext;

/** Has an AI service ask for deliberations, after any change that the application makes. */
public final class ServiceBuildHook implements Hook {
  private final Engine engine;

  public ServiceBuildHook(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(HookedCall join) throws ReflectiveOperationException {
    if (engine.capture().asks()) {
      var context =
          (AiServiceContext) PrivateMembers.field(join.owner(), "context").get(join.self());
      context.chatRequestTransformer =
          context.chatRequestTransformer.andThen(
              request ->
                  LangChain4jToolSchemas.ask(engine.capture(), engine.capture().style(), request));
    }
  }
}
