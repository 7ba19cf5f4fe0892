package deliberate.decision;

import deliberate.decision.DecisionResult.Evidence;
import deliberate.decision.DecisionResult.Status;
import deliberate.internal.decision.Archive;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One tenant's stored decisions. It is for people: none of it ever reaches a prompt. Each method
 * but {@link #evaluate} reads them all, so {@link #prune} what is no longer wanted.
 */
public final class History {
  private final Archive archive;

  History(Archive archive) {
    this.archive = archive;
  }

  /** Newest first. */
  public List<DecisionResult<String>> all() {
    return archive.results();
  }

  /** Those that had any of this evidence: most shared keys first, then newest. */
  public List<DecisionResult<String>> similar(Collection<String> evidenceKeys, int limit) {
    Function<DecisionResult<String>, Long> shared =
        result ->
            result.evidence().stream()
                .filter(one -> one.gap() == null)
                .map(Evidence::key)
                .filter(evidenceKeys::contains)
                .count();
    return all().stream()
        .filter(result -> shared.apply(result) > 0)
        .sorted(Comparator.comparing(shared).reversed())
        .limit(limit)
        .toList();
  }

  /** Notes the right choice, and returns whether the judge made it, before any override. */
  public boolean evaluate(String id, String expected) {
    return Archive.wasRight(archive.expect(id, expected));
  }

  /** A calibration fitted to the decisions that have been evaluated. */
  public Calibration calibration() {
    return Archive.calibration(all());
  }

  public Trends trends() {
    return Trends.of(all());
  }

  /** Removes the decisions made before then, but none that waits. Returns how many. */
  public int prune(Instant before) {
    return archive.prune(before);
  }

  /** Counts over some decisions; {@code days} are in UTC, oldest first. */
  public record Trends(
      int total,
      double meanConfidence,
      Map<String, Long> byDecision,
      Map<String, Long> byProvider,
      Map<Status, Long> byStatus,
      List<Day> days) {
    public static Trends of(List<DecisionResult<String>> results) {
      Map<LocalDate, List<DecisionResult<String>>> byDay = new TreeMap<>();
      for (DecisionResult<String> result : results) {
        LocalDate day = LocalDate.ofInstant(result.provenance().at(), ZoneOffset.UTC);
        byDay.computeIfAbsent(day, unused -> new ArrayList<>()).add(result);
      }
      return new Trends(
          results.size(),
          mean(results),
          count(results, DecisionResult::decision),
          count(results, DecisionResult::provider),
          count(results, DecisionResult::status),
          byDay.entrySet().stream().map(day -> day(day.getKey(), day.getValue())).toList());
    }

    private static Day day(LocalDate date, List<DecisionResult<String>> results) {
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

  /** One day's decisions. */
  public record Day(LocalDate date, int total, double meanConfidence, int reviews, int overrides) {}
}
