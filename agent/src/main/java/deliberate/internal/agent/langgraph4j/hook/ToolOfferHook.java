package deliberate.internal.agent.langgraph4j.hook;

import deliberate.internal.agent.langchain4j.hook.LangChain4jModelHook;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.engine.Engine;
import java.util.Collection;
import java.util.Map;

/**
 * Marks the tools that {@link ToolNodeHook} will dispatch. Their deliberations stay in the graph's
 * state until then, and so outlive an interruption and a restart.
 */
public final class ToolOfferHook implements Hook {
  public ToolOfferHook(Engine unused) {}

  @Override
  public void enter(HookedCall join) {
    join.onReturn(
        offered -> {
          if (offered instanceof Map<?, ?> executors) {
            LangChain4jModelHook.leaveToToolSeam(executors.keySet());
          } else if (offered instanceof Collection<?> specifications) {
            LangChain4jModelHook.leaveToToolSeam(specifications);
          }
          return offered;
        });
  }
}
