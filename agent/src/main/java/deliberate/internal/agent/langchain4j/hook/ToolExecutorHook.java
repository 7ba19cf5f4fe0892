package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;

/** The backstop: any executor or MCP client, whoever calls it. */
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

  /** The same, where the result is text. */
  public static final class Text implements Hook {
    private final LangChain4jAdapter adapter;

    public Text(AdapterServices services) throws ReflectiveOperationException {
      adapter = new LangChain4jAdapter(services, ServiceInvocation.SOURCE, false);
    }

    @Override
    public void enter(HookedCall hooked) throws ReflectiveOperationException {
      adapter.pass(hooked, hooked.self(), true, LangChain4jResults.TEXT);
    }
  }

  /** The same, where the result is a future. */
  public static final class Async extends ToolExecutorHook {
    public Async(AdapterServices services) throws ReflectiveOperationException {
      super(new LangChain4jAdapter(services, ServiceInvocation.SOURCE, true));
    }
  }
}
