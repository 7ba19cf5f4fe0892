package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.engine.Engine;

/** The tool seam of a hand-written loop: a {@code @Tool} method's executor, or an MCP client. */
public class ToolExecutorHook implements Hook {
  private final LangChain4jAdapter seam;

  public ToolExecutorHook(Engine engine) throws ReflectiveOperationException {
    this(new LangChain4jAdapter(engine, ServiceInvocation.SOURCE, false));
  }

  protected ToolExecutorHook(LangChain4jAdapter seam) {
    this.seam = seam;
  }

  @Override
  public void enter(HookedCall join) throws ReflectiveOperationException {
    seam.pass(join, join.self(), true);
  }

  /** The same, where the result is a future. */
  public static final class Async extends ToolExecutorHook {
    public Async(Engine engine) throws ReflectiveOperationException {
      super(new LangChain4jAdapter(engine, ServiceInvocation.SOURCE, true));
    }
  }
}
