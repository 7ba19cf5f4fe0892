package deliberate.internal.run;

import deliberate.api.Registration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls in a run's model answers whose results the model has yet to be shown. */
public final class AskedCalls {
  /** Past this many, the oldest is forgotten. */
  private static final int MAX = 1_000;

  /** {@code order} tells whether it was asked for before or after something else happened. */
  public record Asked(String tool, @Nullable String callId, long order, boolean accountedFor) {}

  private final List<Asked> waiting = new ArrayList<>(0);

  /** The threads whose request has had its results taken, and has not been answered yet. */
  private final List<Thread> sending = new ArrayList<>(0);

  public synchronized void add(String tool, @Nullable String callId, long order) {
    sending.remove(Thread.currentThread());
    waiting.add(new Asked(tool, callId, order, false));
    if (waiting.size() > MAX) {
      waiting.remove(0);
    }
  }

  /**
   * Says that this thread hands on a request whose results were just taken. A hook further down
   * shows them again, and must not take a parallel branch's call that has the same id.
   */
  public synchronized Registration handingOn() {
    Thread thread = Thread.currentThread();
    if (!sending.contains(thread)) {
      sending.add(thread);
    }
    return () -> {
      synchronized (this) {
        sending.remove(thread);
      }
    };
  }

  /** Whether such a call has been asked for, and has not met the gate. */
  public synchronized boolean awaits(String tool, @Nullable String callId) {
    return find(tool, callId, false) >= 0;
  }

  /** Notes that one such call met the gate or was not run. False if none was waiting for that. */
  public synchronized boolean accountFor(String tool, @Nullable String callId) {
    int at = find(tool, callId, false);
    if (at >= 0) {
      Asked asked = waiting.get(at);
      waiting.set(at, new Asked(tool, asked.callId(), asked.order(), true));
    }
    return at >= 0;
  }

  /**
   * Removes the call that a result answers. Of calls that look alike, one accounted for is first.
   */
  public synchronized @Nullable Asked take(String tool, @Nullable String callId) {
    if (sending.contains(Thread.currentThread())) {
      return null;
    }
    int at = find(tool, callId, true);
    at = at < 0 ? find(tool, callId, false) : at;
    return at < 0 ? null : waiting.remove(at);
  }

  /** An empty name, like a null id, fits any: some messages give only one of the two. */
  private int find(String tool, @Nullable String callId, boolean accountedFor) {
    for (int at = 0; at < waiting.size(); at++) {
      Asked asked = waiting.get(at);
      boolean sameId = callId != null && callId.equals(asked.callId());
      if (asked.accountedFor() == accountedFor
          && (asked.tool().equals(tool) || (sameId && tool.isEmpty()))
          && (sameId || callId == null || asked.callId() == null)) {
        return at;
      }
    }
    return -1;
  }
}
