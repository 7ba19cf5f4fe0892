package deliberate.internal.agent.quarkus.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.langchain4j.hook.LangChain4jAdapter;
import deliberate.internal.agent.langchain4j.hook.MissingToolHook;
import deliberate.internal.agent.langchain4j.hook.ServiceDispatchHook;
import deliberate.internal.agent.weave.HookedCall;
import dev.langchain4j.service.tool.ToolExecutor;

/** The tool hook of an AI service, blocking or streaming. Every kind of executor passes here. */
public final class QuarkusDispatchHook extends ServiceDispatchHook {
  static final String SOURCE = "quarkus-langchain4j";

  private final MissingToolHook decisionTool;

  public QuarkusDispatchHook(AdapterServices services) throws ReflectiveOperationException {
    super(new LangChain4jAdapter(services, SOURCE, false));
    decisionTool = new MissingToolHook(services);
  }

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    // A stream comes here even for a tool that has no executor.
    if (hooked.find(ToolExecutor.class) == null) {
      decisionTool.enter(hooked);
    } else {
      super.enter(hooked);
    }
  }
}
