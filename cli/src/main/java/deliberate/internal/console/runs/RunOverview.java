package deliberate.internal.console.runs;

import deliberate.internal.index.CallStatus;
import deliberate.internal.index.CallSum;
import deliberate.internal.index.RunFilter;
import deliberate.internal.index.RunIndex;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;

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

  private static final int LEAST_BARS = 24;
  private static final int MOST_BARS = 48;
  private static final int NAMES = 100;
  private static final int DAY = 1_440;
  private static final long[] FINER_PERIODS = {60, 1};
  private static final long[] STEPS = {1, 5, 15, 30, 60, 180, 360, 720, DAY, 2 * DAY, 7 * DAY};

  static RunOverview of(RunIndex index, RunFilter filter) throws IOException {
    Map<CallStatus, Long> totals = new EnumMap<>(CallStatus.class);
    Map<String, Long> rules = new HashMap<>();
    Map<String, Long> tools = new HashMap<>();
    List<CallSum> sums = index.calls(filter, DAY);
    for (CallSum sum : sums) {
      totals.merge(sum.group().result(), sum.calls(), Long::sum);
      tools.merge(sum.group().tool(), sum.calls(), Long::sum);
      sum.group().rules().forEach(rule -> rules.merge(rule, sum.calls(), Long::sum));
    }
    // The shorter the time that the calls cover, the finer the sums that are read.
    long period = DAY;
    LongSummaryStatistics minutes = minutes(sums);
    for (long finer : FINER_PERIODS) {
      long end = minutes.getMax() / period * period + period;
      if (minutes.getCount() > 0 && step(minutes.getMin(), minutes.getMax()) < period) {
        sums = index.calls(filter.within(startOf(minutes.getMin()), startOf(end - 1)), finer);
        minutes = minutes(sums);
        period = finer;
      }
    }
    if (minutes.getCount() == 0) {
      return new RunOverview(totals, 0, 1, List.of(), busiest(rules), busiest(tools));
    }
    long first = minutes.getMin();
    long last = minutes.getMax();
    long step = Math.max(period, step(first, last));
    long count = Math.max(LEAST_BARS, last / step - first / step + 1);
    long start = (last / step - count + 1) * step;
    List<Map<CallStatus, Long>> bars = new ArrayList<>();
    while (bars.size() < count) {
      bars.add(new EnumMap<>(CallStatus.class));
    }
    for (CallSum sum : sums) {
      if (sum.minute() > 0) {
        bars.get((int) ((sum.minute() - start) / step))
            .merge(sum.group().result(), sum.calls(), Long::sum);
      }
    }
    return new RunOverview(totals, start, step, bars, busiest(rules), busiest(tools));
  }

  long calls() {
    return sum(totals);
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

  static Instant startOf(long minute) {
    return Instant.ofEpochSecond(minute * 60);
  }

  private static LongSummaryStatistics minutes(List<CallSum> sums) {
    return sums.stream()
        .mapToLong(CallSum::minute)
        .filter(minute -> minute > 0)
        .summaryStatistics();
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
