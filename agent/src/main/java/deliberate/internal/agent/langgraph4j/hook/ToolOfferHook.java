package deliberate.internal.agent.langgraph4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.langchain4j.hook.LangChain4jModelHook;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import java.util.Collection;
import java.util.Map;

/**
 * Marks the tools that {@link ToolNodeHook} will dispatch. Their deliberations stay in the graph's
 * state until then, and so outlive an interruption and a restart.
 */
public record ToolOfferHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) {
    hooked.observeResult(Object.class, ToolOfferHook::mark);
  }

  private static void mark(Object offered) {
    if (offered instanceof Map<?, ?> executors) {
      LangChain4jModelHook.leaveToToolHook(executors.keySet());
    } else if (offered instanceof Collection<?> specifications) {
      LangChain4jModelHook.leaveToToolHook(specifications);
    }
  }
}
