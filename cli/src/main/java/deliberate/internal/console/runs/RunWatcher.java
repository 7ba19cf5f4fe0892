package deliberate.internal.console.runs;

import deliberate.internal.check.RunReport;
import deliberate.internal.index.RunIndex;
import deliberate.internal.record.RunSource;
import deliberate.internal.store.StoreException;
import deliberate.internal.thread.PeriodicTask;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the index up to date on a thread of its own. Where the runs' own index cannot be kept, as
 * in a folder that is read-only, it keeps a temporary one.
 */
public final class RunWatcher implements AutoCloseable {
  private static final long REST_MILLIS = 500;
  private static final long START_WAIT_SECONDS = 2;
  private static final long WATCHED_FOR = Duration.ofMinutes(1).toNanos();

  /** Every file is looked at again after a rest this many times as long as that took. */
  private static final int THOROUGH_REST = 500;

  private final RunSource source;
  private final Consumer<String> warnings;
  private final PeriodicTask task;
  private final EditedRuns edited;
  private final CountDownLatch caughtUp = new CountDownLatch(1);

  private volatile @Nullable RunIndex index;
  private volatile Status status = new Status(0, 0, true, null);
  private volatile long lookedAt = System.nanoTime();
  private boolean triedKept;
  private volatile boolean closed;
  private long nextSearch = System.nanoTime();
  private long nextThorough = System.nanoTime() + WATCHED_FOR;

  /**
   * How the index stands.
   *
   * @param behind whether many runs are still to be read
   * @param outage why it is older than it should be
   */
  public record Status(long version, long runs, boolean behind, @Nullable String outage) {}

  public RunWatcher(RunSource source, Consumer<String> warnings) {
    this.source = source;
    this.warnings = warnings;
    edited = new EditedRuns(source);
    task = new PeriodicTask("index the runs", REST_MILLIS, 0, this::round, warnings);
  }

  /** Returns once the index is up to date, or after a moment if there is much to read. */
  public void start() {
    try {
      chooseIndex();
    } catch (IOException | StoreException e) {
      // The first round meets it again, and the list says so.
    }
    task.start();
    try {
      caughtUp.await(START_WAIT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  public Status status() {
    lookedAt = System.nanoTime();
    return status;
  }

  /** A page has checked this run. If it was edited, the index reads it again. */
  public void checked(RunReport run) {
    edited.checked(run);
  }

  public RunIndex index() throws IOException {
    RunIndex chosen = index;
    if (chosen == null) {
      throw new StoreException("the index of runs cannot be used: " + status.outage());
    }
    return chosen;
  }

  @Override
  public void close() {
    task.stop();
    closed = true;
    synchronized (this) {
      if (index != null) {
        index.close();
      }
    }
  }

  /** Whatever goes wrong, the list says that it is old, and why. */
  private synchronized void round() {
    if (closed) {
      return;
    }

    Status old = status;
    try {
      status = update(chooseIndex());
    } catch (Throwable e) {
      String cause = e instanceof StoreException ? String.valueOf(e.getMessage()) : e.toString();
      status = new Status(old.version(), old.runs(), false, cause);
    }
    if (status.behind()) {
      task.wake();
    } else {
      caughtUp.countDown();
    }
  }

  private Status update(RunIndex current) throws IOException {
    long start = System.nanoTime();
    boolean thorough = start - nextThorough > 0 && !status.behind();
    if (start - nextSearch >= 0) {
      current.findChanges(thorough);
      // It rests in proportion to its work, so that a folder that must be listed does not keep a
      // core busy.
      long end = System.nanoTime();
      if (thorough) {
        nextThorough = end + Math.max(WATCHED_FOR, THOROUGH_REST * (end - start));
      } else {
        nextSearch = end + (end - lookedAt < WATCHED_FOR ? 2 : 50) * (end - start);
      }
    }
    List<String> again = edited.take();
    if (!again.isEmpty()) {
      current.queue(again);
    }
    RunIndex.Summary summary = current.summary();
    if (summary.lastQueued() > 0) {
      long upTo = summary.lastQueued();
      current.readSome(upTo);
      summary = current.summary();
      return new Status(summary.version(), summary.runs(), current.hasQueued(upTo), null);
    }
    return new Status(summary.version(), summary.runs(), false, null);
  }

  /** A folder of runs may appear only after the console has started. */
  private RunIndex chooseIndex() throws IOException {
    RunIndex kept = triedKept ? null : RunIndex.keptWith(source);
    if (kept != null) {
      try {
        kept.checkWritable();
        if (index != null) {
          index.close();
        }
        index = kept;
      } catch (IOException e) {
        warnings.accept(RunIndex.unusable(source, e) + "; the console keeps a temporary one");
      }
      triedKept = true;
    }
    if (index == null) {
      index = RunIndex.temporary(source);
    }
    return index();
  }
}
