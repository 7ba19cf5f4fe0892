package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.gate.AdmittedCall;
import dev.langchain4j.service.tool.ToolArgumentsErrorHandler;
import dev.langchain4j.service.tool.ToolExecutionErrorHandler;
import dev.langchain4j.service.tool.ToolExecutor;
import java.util.function.UnaryOperator;

/** The tool hook of an AI service. Every kind of executor passes here. */
public class ServiceDispatchHook implements Hook {
  private final LangChain4jAdapter adapter;

  public ServiceDispatchHook(AdapterServices services) throws ReflectiveOperationException {
    this(new LangChain4jAdapter(services, ServiceInvocation.SOURCE, false));
  }

  protected ServiceDispatchHook(LangChain4jAdapter adapter) {
    this.adapter = adapter;
  }

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    AdmittedCall admitted =
        adapter.pass(hooked, hooked.get(ToolExecutor.class), false, LangChain4jResults.FORMAT);
    if (admitted == null) {
      return;
    }
    // The handlers turn an exception into words for the model; the gate gets the exception.
    Object[] args = hooked.args();
    UnaryOperator<Throwable> gated = error -> admitted.threw(error, LangChain4jResults.FORMAT);
    if (args[3] instanceof ToolArgumentsErrorHandler own) {
      args[3] = (ToolArgumentsErrorHandler) (error, at) -> own.handle(gated.apply(error), at);
    }
    if (args[4] instanceof ToolExecutionErrorHandler own) {
      args[4] = (ToolExecutionErrorHandler) (error, at) -> own.handle(gated.apply(error), at);
    }
  }

  /** The same, where the result is a future. */
  public static final class Async extends ServiceDispatchHook {
    public Async(AdapterServices services) throws ReflectiveOperationException {
      super(new LangChain4jAdapter(services, ServiceInvocation.SOURCE, true));
    }
  }
}
