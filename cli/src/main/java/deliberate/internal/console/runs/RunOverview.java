package deliberate.internal.console.runs;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The figures above the list.
 *
 * @param start the minute at which the first bar starts
 * @param step the minutes in a bar
 * @param rules the busiest first, with their calls; {@code tools} likewise
 */
public record RunOverview(
    Map<CallStatus, Long> totals,
    long start,
    long step,
    List<Map<CallStatus, Long>> bars,
    List<Map.Entry<String, Long>> rules,
    List<Map.Entry<String, Long>> tools) {
  static final RunOverview EMPTY = new RunOverview(Map.of(), 0, 1, List.of(), List.of(), List.of());

  private static final int LEAST_BARS = 24;
  private static final int MOST_BARS = 48;
  private static final int NAMES = 100;
  private static final int DAY = 1_440;
  private static final long[] STEPS = {1, 5, 15, 30, 60, 180, 360, 720, DAY, 2 * DAY, 7 * DAY};

  static RunOverview of(List<RunIndex.Run> runs, RunFilter filter) {
    Map<CallStatus, Long> totals = new EnumMap<>(CallStatus.class);
    Map<String, Long> rules = new HashMap<>();
    Map<String, Long> tools = new HashMap<>();
    List<CallGroup> groups = matching(runs, filter);
    long first = Long.MAX_VALUE;
    long last = 0;
    for (CallGroup group : groups) {
      long count = group.count();
      totals.merge(group.result(), count, Long::sum);
      tools.merge(group.tool(), count, Long::sum);
      group.rules().forEach(rule -> rules.merge(rule, count, Long::sum));
      if (group.minute() > 0) {
        first = Math.min(first, group.minute());
        last = Math.max(last, group.minute());
      }
    }
    if (last == 0) {
      return new RunOverview(totals, 0, 1, List.of(), busiest(rules), busiest(tools));
    }
    long step = step(first, last);
    long count = Math.max(LEAST_BARS, last / step - first / step + 1);
    long start = (last / step - count + 1) * step;
    List<Map<CallStatus, Long>> bars = new ArrayList<>();
    while (bars.size() < count) {
      bars.add(new EnumMap<>(CallStatus.class));
    }
    for (CallGroup group : groups) {
      if (group.minute() > 0) {
        bars.get((int) ((group.minute() - start) / step))
            .merge(group.result(), (long) group.count(), Long::sum);
      }
    }
    return new RunOverview(totals, start, step, bars, busiest(rules), busiest(tools));
  }

  static long sum(Map<CallStatus, Long> counts) {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  private static long step(long first, long last) {
    for (long step : STEPS) {
      if (last / step - first / step < MOST_BARS) {
        return step;
      }
    }
    return ((last - first) / DAY / (MOST_BARS - 1) + 1) * DAY;
  }

  private static List<CallGroup> matching(List<RunIndex.Run> runs, RunFilter filter) {
    return runs.stream()
        .map(RunIndex.Run::groups)
        .filter(Objects::nonNull)
        .flatMap(List::stream)
        .filter(filter::takes)
        .toList();
  }

  private static List<Map.Entry<String, Long>> busiest(Map<String, Long> counts) {
    var mostFirst = Map.Entry.<String, Long>comparingByValue().reversed();
    return counts.entrySet().stream()
        .filter(entry -> !entry.getKey().isEmpty())
        .sorted(mostFirst.thenComparing(Map.Entry.comparingByKey()))
        .limit(NAMES)
        .map(Map.Entry::copyOf)
        .toList();
  }
}
