package deliberate.internal.agent.mcp.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.engine.Engine;
import deliberate.internal.mcp.Sessions;
import reactor.core.scheduler.Schedulers;

/** Seals a session's run when the session closes. */
public final class SessionEnd implements Hook {
  static final WeakIdentityMap<Object, Sessions> BY_SERVER = new WeakIdentityMap<>();

  @SuppressWarnings("UnusedVariable") // every hook is given the engine
  public SessionEnd(Engine engine) {}

  @Override
  public void enter(Join join) {
    Sessions sessions = BY_SERVER.get(join.self());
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
