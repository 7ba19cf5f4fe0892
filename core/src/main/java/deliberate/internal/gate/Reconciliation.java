package deliberate.internal.gate;

import deliberate.internal.journal.format.Excerpts;
import deliberate.internal.run.AskedCalls;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Finds the calls that went round the gate: a model asked for one, it is now shown the result, and
 * the gate saw nothing in between.
 */
public final class Reconciliation {
  private static final int MAX_UNPLACED = 10_000;

  private static final int MAX_TOOLS = 20;

  private final Map<String, Long> unguarded = new HashMap<>();
  private final AtomicLong order = new AtomicLong();

  /**
   * When the gate last saw a call that it could not tie to an answer in the call's own run, as on a
   * thread that has lost its run. Keyed by a hash, since a model chooses the names and their
   * length.
   */
  private final Map<Integer, Long> unplaced = new LinkedHashMap<>(16, 0.75f, true);

  /** How many calls of each tool went round the gate. */
  public synchronized Map<String, Long> unguardedCalls() {
    return new TreeMap<>(unguarded);
  }

  /** {@code shown} is the tool's name, redacted. A model can invent names without end. */
  synchronized void countUnguarded(String shown) {
    boolean hasRoom = unguarded.size() < MAX_TOOLS || unguarded.containsKey(shown);
    unguarded.merge(hasRoom ? Excerpts.shorten(shown) : "other tools", 1L, Long::sum);
  }

  void asked(String tool, @Nullable String callId, CallScope scope) {
    scope.run().askedCalls().add(tool, callId, order.incrementAndGet());
  }

  /** The call has met the gate, or is known not to have run. */
  void accountFor(String tool, @Nullable String callId, CallScope scope) {
    long now = order.get();
    // The process's run serves every user at once, so a name alone does not say whose call it is.
    boolean placeable = callId != null || scope.run().origin() != RunState.Origin.PROCESS;
    if (now > 0 && !(placeable && scope.run().askedCalls().accountFor(tool, callId))) {
      synchronized (unplaced) {
        unplaced.put(Objects.hash(tool, callId), now);
        if (unplaced.size() > MAX_UNPLACED) {
          unplaced.remove(unplaced.keySet().iterator().next());
        }
      }
    }
  }

  /** The name of the tool, if this result is of a call that went round the gate. */
  @Nullable String wentRound(String tool, @Nullable String callId, CallScope scope) {
    AskedCalls.Asked asked = scope.run().askedCalls().take(tool, callId);
    if (asked == null || asked.accountedFor()) {
      return null;
    }
    synchronized (unplaced) {
      long byId = unplaced.getOrDefault(Objects.hash(asked.tool(), asked.callId()), 0L);
      long byName = unplaced.getOrDefault(Objects.hash(asked.tool(), null), 0L);
      return Math.max(byId, byName) >= asked.order() ? null : asked.tool();
    }
  }
}
