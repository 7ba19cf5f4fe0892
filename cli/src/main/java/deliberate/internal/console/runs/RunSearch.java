package deliberate.internal.console.runs;

import deliberate.internal.record.RunSource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds one page of runs. The index only rules runs out; their own lines decide. */
public final class RunSearch {
  private static final int PAGE_SIZE = 25;
  private static final int MAX_KEPT_ROWS = 500;
  private static final long PATIENCE = Duration.ofSeconds(3).toNanos();

  private final RunSource source;

  /** Unfiltered rows, the last used last. */
  private final Map<RunSource.Stored, RunRow> kept = new LinkedHashMap<>(16, 0.75f, true);

  /**
   * A page.
   *
   * @param next the name at which an older page goes on, or null at the end
   * @param searched how many runs there are from the newest to that one
   * @param cutShort whether time ran out before the page was full
   */
  public record Found(List<RunRow> rows, @Nullable String next, int searched, boolean cutShort) {}

  public RunSearch(RunSource source) {
    this.source = source;
  }

  Found page(RunIndex.Snapshot snapshot, RunFilter filter, String before) {
    long deadline = System.nanoTime() + PATIENCE;
    List<RunIndex.Run> runs = snapshot.runs();
    List<RunRow> rows = new ArrayList<>();
    int at = before.isEmpty() ? 0 : snapshot.after(before);
    boolean late = false;
    for (; at < runs.size(); at++) {
      RunIndex.Run run = runs.get(at);
      if (filter.narrowsGroups()
          && run.groups() != null
          && run.groups().stream().noneMatch(filter::takes)) {
        continue;
      }
      if (late || rows.size() == PAGE_SIZE) {
        return new Found(rows, runs.get(at - 1).name(), at, rows.size() < PAGE_SIZE);
      }
      RunRow row =
          filter.equals(RunFilter.NONE) ? whole(run) : RunRow.read(source, run.name(), filter);
      if (row != null) {
        rows.add(row);
      }
      late = System.nanoTime() - deadline > 0;
    }
    return new Found(rows, null, at, false);
  }

  private @Nullable RunRow whole(RunIndex.Run run) {
    RunSource.Stored key = new RunSource.Stored(run.name(), run.size());
    synchronized (kept) {
      if (kept.containsKey(key)) {
        return kept.get(key);
      }
    }
    RunRow row = RunRow.read(source, run.name(), RunFilter.NONE);
    if (row != null && row.link() != null) {
      synchronized (kept) {
        kept.put(key, row);
        if (kept.size() > MAX_KEPT_ROWS) {
          kept.remove(kept.keySet().iterator().next());
        }
      }
    }
    return row;
  }
}
