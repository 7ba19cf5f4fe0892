package deliberate.internal.agent.quarkus.hook;

import deliberate.internal.agent.langchain4j.hook.DecisionTool;
import deliberate.internal.agent.langchain4j.hook.Dispatch;
import deliberate.internal.agent.langchain4j.hook.ToolSeam;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.engine.Engine;
import dev.langchain4j.service.tool.ToolExecutor;

/** The tool seam of an AI service, blocking or streaming. Every kind of executor passes here. */
public final class ServiceDispatch extends Dispatch {
  static final String SOURCE = "quarkus-langchain4j";

  private final DecisionTool decisionTool;

  public ServiceDispatch(Engine engine) throws ReflectiveOperationException {
    super(new ToolSeam(engine, SOURCE, false));
    decisionTool = new DecisionTool(engine);
  }

  @Override
  public void enter(Join join) throws ReflectiveOperationException {
    // A stream comes here even for a tool that has no executor.
    if (join.find(ToolExecutor.class) == null) {
      decisionTool.enter(join);
    } else {
      super.enter(join);
    }
  }
}
