package deliberate.internal.agent.mcp.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.engine.Engine;
import deliberate.internal.mcp.McpSessionRuns;
import reactor.core.scheduler.Schedulers;

/** Seals a session's run when the session closes. */
public final class SessionEndHook implements Hook {
  static final WeakIdentityMap<Object, McpSessionRuns> BY_SERVER = new WeakIdentityMap<>();

  @SuppressWarnings("UnusedVariable") // every hook is given the engine
  public SessionEndHook(Engine engine) {}

  @Override
  public void enter(HookedCall join) {
    McpSessionRuns sessions = BY_SERVER.get(join.self());
    String session = join.get(String.class);
    if (sessions == null) {
      return;
    }
    if (Schedulers.isInNonBlockingThread()) {
      Schedulers.boundedElastic().schedule(() -> sessions.end(session));
    } else {
      sessions.end(session);
    }
  }
}
