package deliberate.internal.thread;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The periodic work of one engine, which stops together. */
public final class BackgroundTasks {
  private final Consumer<String> warnings;
  private final List<PeriodicTask> running = new ArrayList<>();
  private volatile boolean stopped;

  public BackgroundTasks(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  /** The arguments are those of a {@link PeriodicTask}. After {@link #stop}, it never runs. */
  public synchronized PeriodicTask repeat(
      String purpose, long periodMillis, int restFactor, Runnable work) {
    PeriodicTask task = new PeriodicTask(purpose, periodMillis, restFactor, work, warnings);
    if (!stopped) {
      running.add(task.start());
    }
    return task;
  }

  public synchronized void cancel(PeriodicTask task) {
    task.stop();
    running.remove(task);
  }

  public boolean isStopped() {
    return stopped;
  }

  public synchronized void stop() {
    stopped = true;
    for (PeriodicTask task : running) {
      task.stop();
    }
  }
}
