package deliberate.internal.agent.quarkus.hook;

import deliberate.internal.agent.langchain4j.hook.LangChain4jAdapter;
import deliberate.internal.agent.langchain4j.hook.MissingToolHook;
import deliberate.internal.agent.langchain4j.hook.ServiceDispatchHook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.engine.Engine;
import dev.langchain4j.service.tool.ToolExecutor;

/** The tool seam of an AI service, blocking or streaming. Every kind of executor passes here. */
public final class QuarkusDispatchHook extends ServiceDispatchHook {
  static final String SOURCE = "quarkus-langchain4j";

  private final MissingToolHook decisionTool;

  public QuarkusDispatchHook(Engine engine) throws ReflectiveOperationException {
    super(new LangChain4jAdapter(engine, SOURCE, false));
    decisionTool = new MissingToolHook(engine);
  }

  @Override
  public void enter(HookedCall join) throws ReflectiveOperationException {
    // A stream comes here even for a tool that has no executor.
    if (join.find(ToolExecutor.class) == null) {
      decisionTool.enter(join);
    } else {
      super.enter(join);
    }
  }
}
