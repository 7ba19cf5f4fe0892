package deliberate.internal.agent.langgraph4j.hook;

import deliberate.internal.agent.langchain4j.hook.ModelCall;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.engine.Engine;
import java.util.Collection;
import java.util.Map;

/**
 * Marks the tools that {@link ToolNode} will dispatch. Their deliberations stay in the graph's
 * state until then, and so outlive an interruption and a restart.
 */
public final class Offer implements Hook {
  public Offer(Engine unused) {}

  @Override
  public void enter(Join join) {
    join.onReturn(
        offered -> {
          if (offered instanceof Map<?, ?> executors) {
            ModelCall.leaveToToolSeam(executors.keySet());
          } else if (offered instanceof Collection<?> specifications) {
            ModelCall.leaveToToolSeam(specifications);
          }
          return offered;
        });
  }
}
