package deliberate.internal.console.runs;

import deliberate.internal.index.RunFilter;
import deliberate.internal.index.RunIndex;
import deliberate.internal.index.RunQuery;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds one page of runs. The index only rules runs out; their own lines decide. */
public final class RunSearch {
  private static final int PAGE_SIZE = 25;
  private static final int MORE_RUNS = 400;
  private static final int MAX_KEPT_ROWS = 500;
  private static final long PATIENCE = Duration.ofSeconds(3).toNanos();

  private final RunSource source;

  /** Unfiltered rows, the last used last. */
  private final Map<RunIndex.Listed, RunRow> kept = new LinkedHashMap<>(16, 0.75f, true);

  /**
   * A page.
   *
   * @param next the name at which an older page goes on, or null at the end
   * @param cutShort whether time ran out before the page was full
   */
  public record Found(List<RunRow> rows, @Nullable String next, boolean cutShort) {}

  public RunSearch(RunSource source) {
    this.source = source;
  }

  Found page(RunIndex index, RunFilter filter, String before) throws IOException {
    long deadline = System.nanoTime() + PATIENCE;
    RunQuery query = filter.query();
    List<RunRow> rows = new ArrayList<>();
    String last = before;
    boolean late = false;
    // Where the index's first runs did not fill the page, many more may have to be read.
    for (int limit = PAGE_SIZE + 1; ; limit = MORE_RUNS) {
      List<RunIndex.Listed> runs = index.newest(query, last, limit);
      for (RunIndex.Listed run : runs) {
        if (late || rows.size() == PAGE_SIZE) {
          return new Found(rows, last, rows.size() < PAGE_SIZE);
        }
        RunRow row =
            filter.equals(RunFilter.NONE) ? whole(run) : RunRow.read(source, run.name(), filter);
        if (row != null) {
          rows.add(row);
        }
        last = run.name();
        late = System.nanoTime() - deadline > 0;
      }
      if (runs.size() < limit) {
        return new Found(rows, null, false);
      }
    }
  }

  private @Nullable RunRow whole(RunIndex.Listed run) {
    synchronized (kept) {
      if (kept.containsKey(run)) {
        return kept.get(run);
      }
    }
    RunRow row = RunRow.read(source, run.name(), RunFilter.NONE);
    if (row != null && row.link() != null) {
      synchronized (kept) {
        kept.put(run, row);
        if (kept.size() > MAX_KEPT_ROWS) {
          kept.remove(kept.keySet().iterator().next());
        }
      }
    }
    return row;
  }
}
