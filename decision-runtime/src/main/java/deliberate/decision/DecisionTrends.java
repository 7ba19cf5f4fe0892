package deliberate.decision;

import deliberate.decision.DecisionResult.Status;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The trends of some decisions. */
record DecisionTrends(
    int total,
    double meanConfidence,
    Map<String, Long> byDecision,
    Map<String, Long> byProvider,
    Map<Status, Long> byStatus,
    List<History.Day> days)
    implements History.Trends {
  record Day(LocalDate date, int total, double meanConfidence, int reviews, int overrides)
      implements History.Day {}

  static DecisionTrends of(List<DecisionResult<String>> results) {
    Map<LocalDate, List<DecisionResult<String>>> byDay = new TreeMap<>();
    for (DecisionResult<String> result : results) {
      LocalDate day = LocalDate.ofInstant(result.provenance().at(), ZoneOffset.UTC);
      byDay.computeIfAbsent(day, unused -> new ArrayList<>()).add(result);
    }
    return new DecisionTrends(
        results.size(),
        mean(results),
        count(results, DecisionResult::decision),
        count(results, DecisionResult::provider),
        count(results, DecisionResult::status),
        byDay.entrySet().stream().map(day -> day(day.getKey(), day.getValue())).toList());
  }

  private static History.Day day(LocalDate date, List<DecisionResult<String>> results) {
    List<String> reviews = new ArrayList<>();
    for (DecisionResult<String> result : results) {
      if (result.hitl() != null) {
        reviews.add(result.hitl().state());
      }
    }
    int overrides = (int) reviews.stream().filter("overridden"::equals).count();
    return new Day(date, results.size(), mean(results), reviews.size(), overrides);
  }

  private static double mean(List<DecisionResult<String>> results) {
    return results.stream().mapToDouble(one -> one.confidenceDetail().raw()).average().orElse(0);
  }

  private static <K extends Comparable<K>> Map<K, Long> count(
      List<DecisionResult<String>> results, Function<DecisionResult<String>, K> key) {
    return results.stream()
        .collect(Collectors.groupingBy(key, TreeMap::new, Collectors.counting()));
  }
}
