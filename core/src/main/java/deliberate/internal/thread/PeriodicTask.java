package deliberate.internal.thread;

import java.io.UncheckedIOException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A task that a daemon thread repeats until it is stopped, whatever the task throws. */
public final class PeriodicTask {
  /** Each look at a full heap costs the host a collection. */
  private static final long FULL_HEAP_REST_NANOS = 500_000_000;

  static {
    // Looking a class up needs memory, and a task must be able to rest without any.
    LockSupport.parkNanos(0);
  }

  private final String purpose;
  private final long periodNanos;
  private final int restFactor;
  private final Runnable task;
  private final Consumer<String> warnings;
  private final Thread thread;
  private volatile boolean stopped;
  private @Nullable Class<?> reported;

  /**
   * @param purpose what it does, as in "cannot ship the journal"
   * @param restFactor it rests at least this many times as long as the task took
   * @param warnings told once of each series of failures of one kind
   */
  public PeriodicTask(
      String purpose, long periodMillis, int restFactor, Runnable task, Consumer<String> warnings) {
    this.purpose = purpose;
    this.periodNanos = periodMillis * 1_000_000;
    this.restFactor = restFactor;
    this.task = task;
    this.warnings = warnings;
    thread = DaemonThreads.of("deliberate: " + purpose, this::repeat);
  }

  public PeriodicTask start() {
    thread.start();
    return this;
  }

  /** Ends the present rest, or the next one. */
  public void wake() {
    LockSupport.unpark(thread);
  }

  /** Lets a round that is under way finish, and starts no other. */
  public void stop() {
    stopped = true;
    wake();
  }

  private void repeat() {
    while (!stopped) {
      try {
        if (awaitRoom()) {
          LockSupport.parkNanos(Math.max(periodNanos, runOnce() * restFactor));
        }
      } catch (Throwable whileReporting) {
        // The next failure is reported in its place.
        LockSupport.parkNanos(periodNanos);
      }
    }
  }

  /** Waits while the heap is full. False once the task is stopped. */
  private boolean awaitRoom() {
    while (!stopped && FullHeap.lasts()) {
      LockSupport.parkNanos(FULL_HEAP_REST_NANOS);
    }
    return !stopped;
  }

  /** Returns how long the task took, or zero if it failed. */
  private long runOnce() {
    long start = System.nanoTime();
    try {
      task.run();
      reported = null;
      return System.nanoTime() - start;
    } catch (Throwable e) {
      FullHeap.note(e);
      if (e.getClass() != reported && awaitRoom()) {
        Object cause = e instanceof UncheckedIOException ? e.getMessage() : e;
        // The JVM never tries again to set up a class that a full heap once kept it from.
        String outlook =
            e instanceof NoClassDefFoundError
                ? " until this process is restarted: "
                : " for now, and will keep trying: ";
        warnings.accept("cannot " + purpose + outlook + cause);
        reported = e.getClass();
      }
      return 0;
    } finally {
      // A task that left the flag set would turn its rest into a busy loop.
      Thread.interrupted();
    }
  }
}
