package deliberate.internal.agent.quarkus.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.langchain4j.hook.LangChain4jAdapter;
import deliberate.internal.agent.langchain4j.hook.ToolExecutorHook;

/** The last step before a {@code @Tool} method, after any guardrail has rewritten the call. */
public final class BeanExecutorHook extends ToolExecutorHook {
  public BeanExecutorHook(AdapterServices services) throws ReflectiveOperationException {
    super(new LangChain4jAdapter(services, QuarkusDispatchHook.SOURCE, false));
  }
}
