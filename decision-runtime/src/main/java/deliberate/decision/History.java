package deliberate.decision;

import deliberate.decision.DecisionResult.Evidence;
import deliberate.decision.DecisionResult.Status;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * One tenant's stored decisions. It is for people: none of it ever reaches a prompt. Each method
 * but {@link #evaluate} reads them all, so {@link #prune} what is no longer wanted.
 */
public final class History {
  private final DecisionStore store;

  History(DecisionStore store) {
    this.store = store;
  }

  /** Newest first. */
  public List<DecisionResult<String>> all() {
    return store.results();
  }

  /** Hands over each, in no set order. Unlike {@link #all}, it keeps none in memory. */
  public void forEach(Consumer<DecisionResult<String>> reader) {
    store.forEach(reader);
  }

  /** Those with any value for any of these keys: most shared keys first, then newest. */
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
    return Calibration.wasRight(store.expect(id, expected));
  }

  /** A calibration fitted to the decisions that have been evaluated. */
  public Calibration calibration() {
    var fitted = new AtomicReference<>(Calibration.fit(List.of()));
    forEach(result -> fitted.updateAndGet(soFar -> soFar.plus(result)));
    return Objects.requireNonNull(fitted.get());
  }

  public Trends trends() {
    return DecisionTrends.of(all());
  }

  /** Removes the decisions made before then, but none that waits. Returns how many. */
  public int prune(Instant before) {
    return store.prune(before);
  }

  /** Counts over some decisions. Only the runtime makes one. */
  public interface Trends {
    int total();

    double meanConfidence();

    Map<String, Long> byDecision();

    Map<String, Long> byProvider();

    Map<Status, Long> byStatus();

    /** In UTC, oldest first. */
    List<Day> days();
  }

  /** One day's decisions. */
  public interface Day {
    LocalDate date();

    int total();

    double meanConfidence();

    int reviews();

    int overrides();
  }
}
