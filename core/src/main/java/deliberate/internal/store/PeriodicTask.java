package deliberate.internal.store;

import deliberate.internal.thread.DaemonThreads;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** A task that a daemon thread repeats until it is stopped. An outage is reported once. */
public final class PeriodicTask {
  private final String purpose;
  private final long periodNanos;
  private final int restFactor;
  private final Runnable task;
  private final Consumer<String> warnings;
  private final Thread thread;
  private volatile boolean stopped;

  /**
   * @param purpose what it does, as in "cannot ship the journal"
   * @param restFactor it rests at least this many times as long as the task took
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

  /** Lets a round that is under way finish, and starts no other. */
  public void stop() {
    stopped = true;
    LockSupport.unpark(thread);
  }

  private void repeat() {
    boolean failing = false;
    while (!stopped) {
      long start = System.nanoTime();
      try {
        task.run();
        failing = false;
      } catch (RuntimeException e) {
        if (!failing && !stopped) {
          warnings.accept(
              "cannot " + purpose + " for now, and will keep trying: " + e.getMessage());
        }
        failing = true;
      }
      long took = failing ? 0 : System.nanoTime() - start;
      Thread.interrupted();
      LockSupport.parkNanos(Math.max(periodNanos, took * restFactor));
    }
  }
}
