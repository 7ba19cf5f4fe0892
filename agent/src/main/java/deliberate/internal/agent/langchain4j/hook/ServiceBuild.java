package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.agent.weave.Reflection;
import deliberate.internal.engine.Engine;
import dev.langchain4j.service.AiServiceContext;

/** Has an AI service ask for deliberations, after any change that the application makes. */
public final class ServiceBuild implements Hook {
  private final Engine engine;

  public ServiceBuild(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(Join join) throws ReflectiveOperationException {
    if (engine.capture().asks()) {
      var context = (AiServiceContext) Reflection.field(join.owner(), "context").get(join.self());
      context.chatRequestTransformer =
          context.chatRequestTransformer.andThen(
              request -> Schemas.ask(engine.capture(), engine.capture().style(), request));
    }
  }
}
