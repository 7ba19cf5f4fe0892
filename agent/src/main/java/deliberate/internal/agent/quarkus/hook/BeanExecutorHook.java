package deliberate.internal.agent.quarkus.hook;

import deliberate.internal.agent.langchain4j.hook.LangChain4jAdapter;
import deliberate.internal.agent.langchain4j.hook.ToolExecutorHook;
import deliberate.internal.engine.Engine;

/** The last step before a {@code @Tool} method, after any guardrail has rewritten the call. */
public final class BeanExecutorHook extends ToolExecutorHook {
  public BeanExecutorHook(Engine engine) throws ReflectiveOperationException {
    super(new LangChain4jAdapter(engine, QuarkusDispatchHook.SOURCE, false));
  }
}
