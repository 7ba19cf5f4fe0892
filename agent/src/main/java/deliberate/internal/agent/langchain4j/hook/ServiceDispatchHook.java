package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.engine.Engine;
import deliberate.internal.gate.AdmittedCall;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.langchain4j.service.tool.ToolExecutor;

/** The tool seam of an AI service. Every kind of executor passes here. */
public class ServiceDispatchHook implements Hook {
  private final LangChain4jAdapter seam;

  public ServiceDispatchHook(Engine engine) throws ReflectiveOperationException {
    this(new LangChain4jAdapter(engine, ServiceInvocation.SOURCE, false));
  }

  protected ServiceDispatchHook(LangChain4jAdapter seam) {
    this.seam = seam;
  }

  @Override
  public void enter(HookedCall join) throws ReflectiveOperationException {
    AdmittedCall passage = seam.pass(join, join.get(ToolExecutor.class), false);
    if (passage == null) {
      return;
    }
    // The handlers turn an exception into words for the model; the record gets the exception.
    Object[] args = join.args();
    if (args[3] instanceof ToolArgumentsErrorHandler handler) {
      args[3] =
          (ToolArgumentsErrorHandler)
              (error, context) -> {
                passage.threw(error);
                return handler.handle(error, context);
              };
    }
    if (args[4] instanceof ToolExecutionErrorHandler handler) {
      args[4] =
          (ToolExecutionErrorHandler)
              (error, context) -> {
                passage.threw(error);
                return handler.handle(error, context);
              };
    }
  }

  /** The same, where the result is a future. */
  public static final class Async extends ServiceDispatchHook {
    public Async(Engine engine) throws ReflectiveOperationException {
      super(new LangChain4jAdapter(engine, ServiceInvocation.SOURCE, true));
    }
  }
}
