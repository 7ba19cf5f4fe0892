package deliberate.internal.agent.mcp.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.mcp.CancellableCalls;
import deliberate.internal.mcp.McpCaller;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCNotification;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCRequest;
import io.modelcontextprotocol.spec.McpServerSession;
import io.modelcontextprotocol.spec.McpStreamableServerSession;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a server's messages for {@code notifications/cancelled}, which the SDK ignores. */
public record CancellationHook(AdapterServices services) implements Hook {
  private static final CancellableCalls AT_GATE = new CancellableCalls();

  /** By the request's params, which are all that its handler gets. */
  private static final WeakIdentityMap<Object, Object> IDS = new WeakIdentityMap<>();

  static CancellableCalls.Entry add(McpCaller caller, @Nullable Object params) {
    return AT_GATE.add(caller, params == null ? null : IDS.get(params));
  }

  @Override
  public void enter(HookedCall hooked) {
    JSONRPCRequest request = hooked.find(JSONRPCRequest.class);
    if (request != null && "tools/call".equals(request.method()) && request.params() != null) {
      IDS.put(request.params(), String.valueOf(request.id()));
    }
    JSONRPCNotification notice = hooked.find(JSONRPCNotification.class);
    if (notice != null
        && "notifications/cancelled".equals(notice.method())
        && notice.params() instanceof Map<?, ?> params) {
      AT_GATE.cancel(McpServerAdapter.caller(services, session(hooked)), params.get("requestId"));
    }
  }

  /** A session that closes cancels all of its calls. */
  public record Closing(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      AT_GATE.endSession(String.valueOf(session(hooked)));
    }
  }

  private static @Nullable String session(HookedCall hooked) {
    if (hooked.self() instanceof McpServerSession session) {
      return session.getId();
    }
    return hooked.self() instanceof McpStreamableServerSession session ? session.getId() : null;
  }
}
