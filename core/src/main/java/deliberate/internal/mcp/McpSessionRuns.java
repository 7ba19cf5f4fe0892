package deliberate.internal.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.CallScopes;
import deliberate.internal.run.RunState;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One server's runs. An MCP session is a run and a conversation. Calls outside any session share a
 * run with the same principal's others, so that nobody's deliberation serves another's call.
 */
public final class McpSessionRuns {
  private static final int MAX_OPEN = 10_000;

  private record Key(@Nullable String session, @Nullable Principal principal) {
    static Key of(@Nullable String session, @Nullable Principal principal) {
      return new Key(session, session == null ? principal : null);
    }
  }

  private final CallScopes scopes;
  private final String task;
  private final Map<Key, CallScope> open = new LinkedHashMap<>(16, 0.75f, true);

  public McpSessionRuns(CallScopes scopes, String task) {
    this.scopes = scopes;
    this.task = task;
  }

  public CallScope of(@Nullable String session, @Nullable Principal principal) {
    CallScope scope;
    CallScope stalest;
    synchronized (this) {
      scope = open.computeIfAbsent(Key.of(session, principal), unused -> start(session));
      stalest = open.size() > MAX_OPEN ? open.remove(open.keySet().iterator().next()) : null;
    }
    if (stalest != null) {
      stalest.run().end(Outcome.unknown("The session fell silent"));
    }
    scope.run().setShared(session == null && (principal == null || principal.id() == null));
    return scope.withPrincipal(principal);
  }

  public void end(String session) {
    CallScope scope;
    synchronized (this) {
      scope = open.remove(Key.of(session, null));
    }
    if (scope != null) {
      scope.run().end(Outcome.success("The session was closed"));
    }
  }

  /** A session's id lets its holder act in it, so records get a digest. */
  private CallScope start(@Nullable String session) {
    String id =
        session == null ? null : "mcp_" + Sha256.hex(session.getBytes(UTF_8)).substring(0, 24);
    return scopes.start(RunState.Origin.INVOCATION, task).withConversation(id);
  }
}
