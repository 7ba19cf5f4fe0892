package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.engine.Engine;

/** The tool seam of a hand-written loop: a {@code @Tool} method's executor, or an MCP client. */
public class Executor implements Hook {
  private final ToolSeam seam;

  public Executor(Engine engine) throws ReflectiveOperationException {
    this(new ToolSeam(engine, Dialogue.SOURCE, false));
  }

  protected Executor(ToolSeam seam) {
    this.seam = seam;
  }

  @Override
  public void enter(Join join) throws ReflectiveOperationException {
    seam.pass(join, join.self(), true);
  }

  /** The same, where the result is a future. */
  public static final class Async extends Executor {
    public Async(Engine engine) throws ReflectiveOperationException {
      super(new ToolSeam(engine, Dialogue.SOURCE, true));
    }
  }
}
