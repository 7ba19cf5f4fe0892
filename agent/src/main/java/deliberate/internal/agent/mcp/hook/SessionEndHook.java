package deliberate.internal.agent.mcp.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.mcp.McpSessionRuns;
import reactor.core.scheduler.Schedulers;

/** Seals a session's run when the session closes. */
public record SessionEndHook(AdapterServices services) implements Hook {
  static final WeakIdentityMap<Object, McpSessionRuns> BY_SERVER = new WeakIdentityMap<>();

  @Override
  public void enter(HookedCall hooked) {
    McpSessionRuns sessions = BY_SERVER.get(hooked.self());
    String session = hooked.get(String.class);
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
