package deliberate.internal.console.runs;

import deliberate.internal.check.RunReport;
import deliberate.internal.index.ListPosition;
import deliberate.internal.index.RunFilter;
import deliberate.internal.index.RunIndex;
import deliberate.internal.index.RunQuery;
import deliberate.internal.record.RunSource;
import deliberate.internal.story.CallStories;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds one page of runs, ordered by their latest matching lines. The index only rules runs out;
 * their own lines decide. It gives runs by their last lines, and no match is later than that, so a
 * row's place is settled once the reading has gone past it.
 */
public final class RunSearch {
  private static final int PAGE_SIZE = 25;

  /** Past this many matches, the page says only that there are at least so many. */
  private static final int COUNTED = 100;

  private static final Duration PATIENCE = Duration.ofSeconds(3);
  private static final Duration PATIENCE_TO_COUNT = Duration.ofSeconds(1);

  private final RowReader rows;

  /**
   * A page.
   *
   * @param next where an older page goes on, or null at the end
   * @param cutShort whether time ran out before the page was full
   * @param runs how many runs were seen to match, from this page on
   * @param countedAll whether there can be no more of them
   */
  public record Found(
      List<RunRow> rows, @Nullable String next, boolean cutShort, int runs, boolean countedAll) {}

  /** {@code checked} hears of each run that it reads and checks. */
  public RunSearch(RunSource source, Consumer<RunReport> checked) {
    rows = new RowReader(source, checked);
  }

  Found page(RunIndex index, RunFilter filter, ListPosition before, CallStories stories)
      throws IOException {
    long began = System.nanoTime();
    RunQuery query = filter.query();
    boolean filtered = !filter.equals(RunFilter.NONE);
    NavigableMap<ListPosition, RunRow> found = new TreeMap<>(Comparator.reverseOrder());
    Consumer<ListPosition> read =
        run -> {
          RowReader.Placed placed = rows.read(run, filter, stories);
          if (placed != null && placed.position().isBefore(before)) {
            found.put(placed.position(), placed.row());
          }
        };
    ListPosition reached = start(before, query.until());
    if (filtered && !reached.equals(ListPosition.TOP)) {
      index.underWay(query, reached).forEach(read);
    }
    int wanted = filtered && before.equals(ListPosition.TOP) ? COUNTED : PAGE_SIZE;
    boolean stop = false;
    while (true) {
      List<ListPosition> runs = index.latest(query, reached, PAGE_SIZE);
      for (ListPosition run : runs) {
        if (stop) {
          return firstPage(found.headMap(reached, true), reached);
        }
        read.accept(run);
        reached = run;
        int settled = found.headMap(reached, true).size();
        Duration patience = settled > PAGE_SIZE ? PATIENCE_TO_COUNT : PATIENCE;
        stop = settled > wanted || System.nanoTime() - began > patience.toNanos();
      }
      if (runs.size() < PAGE_SIZE) {
        return firstPage(found, null);
      }
    }
  }

  private static ListPosition start(ListPosition before, @Nullable Instant until) {
    ListPosition end =
        until == null ? before : new ListPosition(ListPosition.millis(until) + 1, "");
    return end.isBefore(before) ? end : before;
  }

  /** {@code reached} is where the reading stopped, or null if it came to the end. */
  private static Found firstPage(
      NavigableMap<ListPosition, RunRow> found, @Nullable ListPosition reached) {
    ListPosition next =
        found.size() > PAGE_SIZE ? List.copyOf(found.keySet()).get(PAGE_SIZE - 1) : reached;
    return new Found(
        found.values().stream().limit(PAGE_SIZE).toList(),
        next == null ? null : next.text(),
        reached != null && found.size() < PAGE_SIZE,
        reached == null ? found.size() : Math.min(found.size(), COUNTED),
        reached == null);
  }
}
