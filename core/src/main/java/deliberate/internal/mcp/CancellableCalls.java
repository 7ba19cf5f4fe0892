package deliberate.internal.mcp;

import deliberate.api.Registration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The calls that are at the gate, where a cancellation or the end of a session can find them. Two
 * clients that cannot be told apart may use one id. Then both calls stop waiting, and are told that
 * they are pending.
 */
public final class CancellableCalls {
  private final Set<Entry> calls = ConcurrentHashMap.newKeySet();

  /** One call, until it is closed. */
  public final class Entry implements Registration {
    private final McpCaller caller;
    private final String id;
    private volatile boolean cancelled;

    private Entry(McpCaller caller, String id) {
      this.caller = caller;
      this.id = id;
    }

    public boolean isWanted() {
      return !cancelled;
    }

    @Override
    public void close() {
      calls.remove(this);
    }
  }

  public Entry add(McpCaller caller, @Nullable Object requestId) {
    Entry entry = new Entry(caller, String.valueOf(requestId));
    calls.add(entry);
    return entry;
  }

  /** For {@code notifications/cancelled}. */
  public void cancel(McpCaller caller, @Nullable Object requestId) {
    String session = caller.session();
    for (Entry call : calls) {
      boolean isOwn =
          session == null ? caller.equals(call.caller) : session.equals(call.caller.session());
      if (isOwn && call.id.equals(String.valueOf(requestId))) {
        call.cancelled = true;
      }
    }
  }

  public void endSession(String session) {
    for (Entry call : calls) {
      if (session.equals(call.caller.session())) {
        call.cancelled = true;
      }
    }
  }
}
