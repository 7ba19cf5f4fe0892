package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;

/** The tool hook of a hand-written loop: a {@code @Tool} method's executor, or an MCP client. */
public class ToolExecutorHook implements Hook {
  private final LangChain4jAdapter adapter;

  public ToolExecutorHook(AdapterServices services) throws ReflectiveOperationException {
    this(new LangChain4jAdapter(services, ServiceInvocation.SOURCE, false));
  }

  protected ToolExecutorHook(LangChain4jAdapter adapter) {
    this.adapter = adapter;
  }

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    adapter.pass(hooked, hooked.self(), true, LangChain4jResults.FORMAT);
  }

  /** The same, where the result is a future. */
  public static final class Async extends ToolExecutorHook {
    public Async(AdapterServices services) throws ReflectiveOperationException {
      super(new LangChain4jAdapter(services, ServiceInvocation.SOURCE, true));
    }
  }
}
