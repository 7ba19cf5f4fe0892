package deliberate.internal.agent.quarkus.hook;

import deliberate.internal.agent.langchain4j.hook.Executor;
import deliberate.internal.agent.langchain4j.hook.ToolSeam;
import deliberate.internal.engine.Engine;

/** The last step before a {@code @Tool} method, after any guardrail has rewritten the call. */
public final class BeanExecutor extends Executor {
  public BeanExecutor(Engine engine) throws ReflectiveOperationException {
    super(new ToolSeam(engine, ServiceDispatch.SOURCE, false));
  }
}
