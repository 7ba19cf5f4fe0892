package deliberate.internal.console.runs;

import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RunReader;
import deliberate.internal.record.RunSource;
import deliberate.internal.store.StoreException;
import deliberate.internal.thread.PeriodicTask;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the list of runs, and the call groups of the newest, up to date on a thread of its own, so
 * that a page costs the same however many runs there are. It polls, which works alike on a local
 * disk, a network share and PostgreSQL.
 */
public final class RunIndex implements AutoCloseable {
  private static final int MAX_GROUPS = 500_000;
  private static final long READING_PER_PASS = Duration.ofSeconds(2).toNanos();
  private static final long LEAST_REST_MILLIS = 500;
  private static final long WATCHED_FOR = Duration.ofMinutes(1).toNanos();

  private final RunSource source;
  private final PeriodicTask task;
  private volatile Snapshot snapshot =
      new Snapshot(0, List.of(), 0, false, RunOverview.EMPTY, null);
  private volatile long lookedAt = System.nanoTime();
  private long nanosWorked;
  private long finishedAt;

  /** A stored file; {@code groups} is null until it has been read, and past the index's limit. */
  public record Run(String name, long size, @Nullable List<CallGroup> groups) {}

  /**
   * The runs at one moment, newest first.
   *
   * @param counted how many of them have groups
   * @param behind whether more will have them soon
   * @param outage why this is an older list than it should be
   */
  public record Snapshot(
      long version,
      List<Run> runs,
      int counted,
      boolean behind,
      RunOverview overview,
      @Nullable String outage) {
    public long sizeOf(String name) {
      int at = search(name);
      return at < 0 ? -1 : runs.get(at).size();
    }

    /** The place of the first run that is older than this name. */
    int after(String name) {
      int at = search(name);
      return at < 0 ? -at - 1 : at + 1;
    }

    private int search(String name) {
      return Collections.binarySearch(
          runs, new Run(name, 0, null), Comparator.comparing(Run::name).reversed());
    }
  }

  public RunIndex(RunSource source, Consumer<String> warnings) {
    this.source = source;
    task = new PeriodicTask("list the runs", LEAST_REST_MILLIS, 0, this::refreshIfDue, warnings);
  }

  /** Returns once the runs are listed and the newest have been read. */
  public void start() {
    refresh();
    task.start();
  }

  public Snapshot snapshot() {
    lookedAt = System.nanoTime();
    return snapshot;
  }

  @Override
  public void close() {
    task.stop();
  }

  /** Rests in proportion to its work, so that a large folder does not keep a core busy. */
  private void refreshIfDue() {
    long now = System.nanoTime();
    int restFactor = now - lookedAt < WATCHED_FOR ? 2 : 50;
    if (snapshot.behind() || now - finishedAt >= restFactor * nanosWorked) {
      refresh();
    }
    if (snapshot.behind()) {
      task.wake();
    }
  }

  /** Whatever goes wrong, the list says that it is old, and why. */
  private void refresh() {
    long start = System.nanoTime();
    Snapshot old = snapshot;
    try {
      snapshot = next(old, source.list());
    } catch (Throwable e) {
      String cause = e instanceof StoreException ? String.valueOf(e.getMessage()) : e.toString();
      if (!cause.equals(old.outage())) {
        snapshot =
            new Snapshot(
                old.version() + 1, old.runs(), old.counted(), false, old.overview(), cause);
      }
    }
    finishedAt = System.nanoTime();
    nanosWorked = finishedAt - start;
  }

  private Snapshot next(Snapshot old, List<RunSource.Stored> stored) {
    long deadline = System.nanoTime() + READING_PER_PASS;
    List<Run> runs = new ArrayList<>(stored.size());
    int known = 0;
    int room = MAX_GROUPS;
    int counted = 0;
    boolean behind = false;
    for (int i = stored.size() - 1; i >= 0; i--) {
      RunSource.Stored file = stored.get(i);
      while (known < old.runs().size() && old.runs().get(known).name().compareTo(file.name()) > 0) {
        known++;
      }
      Run run = known < old.runs().size() ? old.runs().get(known) : null;
      if (run == null
          || !run.name().equals(file.name())
          || run.size() != file.size()
          || (room <= 0 && run.groups() != null)) {
        run = new Run(file.name(), file.size(), null);
      }
      if (run.groups() == null && room > 0) {
        behind = behind || System.nanoTime() - deadline > 0;
        run = behind ? run : new Run(run.name(), run.size(), groups(run.name()));
      }
      if (run.groups() != null) {
        room -= Math.max(1, run.groups().size());
        counted++;
      }
      runs.add(run);
    }
    return runs.equals(old.runs()) && old.outage() == null && behind == old.behind()
        ? old
        : new Snapshot(
            old.version() + 1, runs, counted, behind, RunOverview.of(runs, RunFilter.NONE), null);
  }

  private List<CallGroup> groups(String name) {
    Map<CallGroup, Integer> counts = new HashMap<>();
    try (RunReader reader = RunReader.brief(source.open(name))) {
      for (ParsedRecord entry = reader.nextRecord(); entry != null; entry = reader.nextRecord()) {
        if (entry.isFork()) {
          counts.merge(CallGroup.of(entry), 1, Integer::sum);
        }
      }
    } catch (IOException unreadable) {
      // Its row says why, and it must not hide the other runs.
    }
    return counts.entrySet().stream().map(group -> group.getKey().times(group.getValue())).toList();
  }
}
