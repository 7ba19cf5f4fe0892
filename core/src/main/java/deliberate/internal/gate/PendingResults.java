package deliberate.internal.gate;

import deliberate.internal.run.CallScope;
import deliberate.internal.thread.BackgroundTasks;
import deliberate.internal.thread.PeriodicTask;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The futures that tools have returned and that have no value yet. Each keeps its run's file open,
 * so one that never completes is given up: after an hour, or sooner if there are too many.
 */
public final class PendingResults {
  /** Half as many as the runs that the journal keeps open. */
  static final int MAX = 5_000;

  static final Duration PATIENCE = Duration.ofHours(1);
  private static final long POLL_NANOS = 10_000_000;

  /** A future, or items of a stream. It removes itself once the steps have seen it. */
  interface Pending {
    ResultPath path();

    /** Whether it takes no callback in time, and so must be asked. */
    boolean isPolled();

    void poll();

    void giveUp(String why);
  }

  private final BackgroundTasks background;
  private final LongSupplier nanoTime;

  /** With when each came, oldest first. */
  private final Map<Pending, Long> waiting = new LinkedHashMap<>();

  private final Set<Pending> neededByNextCall = ConcurrentHashMap.newKeySet();
  private @Nullable PeriodicTask watcher;

  /** {@code nanoTime} is {@link System#nanoTime}, or a test's. */
  public PendingResults(BackgroundTasks background, LongSupplier nanoTime) {
    this.background = background;
    this.nanoTime = nanoTime;
  }

  void add(Pending result) {
    Pending oldest;
    synchronized (this) {
      boolean isNew = waiting.putIfAbsent(result, nanoTime.getAsLong()) == null;
      if (result.isPolled() && result.path().isNeeded()) {
        neededByNextCall.add(result);
      }
      oldest = waiting.size() > MAX ? waiting.keySet().iterator().next() : null;
      if (oldest != null) {
        remove(oldest);
      }
      if (watcher == null) {
        watcher =
            background.repeat("follow the futures that tools returned", 1_000, 0, this::watch);
      } else if (isNew && result.isPolled()) {
        watcher.wake();
      }
    }
    if (oldest != null) {

      oldest.giveUp("The tool's future had not completed " + MAX + " open futures later");
    }
  }

  synchronized void remove(Pending result) {
    waiting.remove(result);
    neededByNextCall.remove(result);
  }

  /**
   * A caller may have had a value before the watcher, and be passing it to a tool in this scope.
   */
  void catchUp(CallScope scope) {
    if (!neededByNextCall.isEmpty()) {
      CallScope reader = scope.outermost();
      neededByNextCall.stream().filter(one -> one.path().isNeededIn(reader)).forEach(Pending::poll);
    }
  }

  /** For a process that is ending, since another may go on with its conversations. */
  public void catchUpWithAll() {
    neededByNextCall.forEach(Pending::poll);
  }

  private void watch() {
    while (round() && !background.isStopped()) {
      Thread.interrupted();
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  /** Returns whether any must be asked again soon. */
  private boolean round() {
    Map<Pending, Long> all;
    synchronized (this) {
      all = new HashMap<>(waiting);
    }
    boolean anyPolled = false;
    for (Map.Entry<Pending, Long> entry : all.entrySet()) {
      Pending result = entry.getKey();
      result.poll();
      anyPolled |= result.isPolled();
      if (nanoTime.getAsLong() - entry.getValue() > PATIENCE.toNanos()) {
        remove(result);
        result.giveUp("The tool's future had not completed after an hour");
      }
    }
    return anyPolled;
  }
}
