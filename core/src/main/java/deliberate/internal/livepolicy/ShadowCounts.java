package deliberate.internal.livepolicy;

import deliberate.internal.json.Json;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoredFields;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * How each shadow's verdicts compare with the real ones, summed in the store over all processes.
 */
public final class ShadowCounts {
  /** What the policy in force and the shadow said of a call. A null rule is the default. */
  public record Difference(
      String effect, @Nullable String rule, String shadowEffect, @Nullable String shadowRule) {
    public Map<String, Object> json(long calls) {
      return Json.object(
          "effect",
          effect,
          "rule",
          rule,
          "shadow_effect",
          shadowEffect,
          "shadow_rule",
          shadowRule,
          "calls",
          calls);
    }
  }

  /** {@code calls} counts all that the shadow judged. */
  public record Sum(long calls, Map<Difference, Long> differences) {
    static final Sum NOTHING = new Sum(0, Map.of());

    Sum plus(Sum other) {
      Map<Difference, Long> both = new LinkedHashMap<>(differences);
      other.differences.forEach((difference, count) -> both.merge(difference, count, Long::sum));
      return new Sum(calls + other.calls, both);
    }

    public long differing() {
      return differences.values().stream().reduce(0L, Long::sum);
    }

    public List<Map<String, Object>> differencesJson() {
      return differences.entrySet().stream()
          .map(each -> each.getKey().json(each.getValue()))
          .toList();
    }
  }

  private final Store store;
  private final Map<Long, Sum> unstored = new ConcurrentHashMap<>();

  public ShadowCounts(Store store) {
    this.store = store;
  }

  /** Counts a call, in memory. {@code difference} is null if the two agreed. */
  public void count(long version, @Nullable Difference difference) {
    unstored.merge(
        version, new Sum(1, difference == null ? Map.of() : Map.of(difference, 1L)), Sum::plus);
  }

  /** Adds what has been counted to the store. In an outage it waits for the next time. */
  public void store() {
    for (long version : List.copyOf(unstored.keySet())) {
      Sum more = Objects.requireNonNullElse(unstored.remove(version), Sum.NOTHING);
      try {
        store.update(
            transaction -> {
              Sum sum = parse(version, transaction.get(key(version))).plus(more);
              String json =
                  StoredFields.document("calls", sum.calls(), "differences", sum.differencesJson());
              transaction.put(key(version), json, null);
            });
      } catch (StoreException outage) {
        unstored.merge(version, more, Sum::plus);
        throw outage;
      }
    }
  }

  public Sum of(long version) {
    return parse(version, store.get(key(version)));
  }

  private static String key(long version) {
    return "policy-shadows/" + version;
  }

  private static Sum parse(long version, @Nullable String json) {
    if (json == null) {
      return Sum.NOTHING;
    }
    StoredFields stored = StoredFields.parse(key(version), json);
    Map<Difference, Long> differences = new LinkedHashMap<>();
    for (StoredFields each : stored.objects("differences")) {
      differences.put(
          new Difference(
              each.text("effect"),
              each.optionalText("rule"),
              each.text("shadow_effect"),
              each.optionalText("shadow_rule")),
          each.number("calls"));
    }
    return new Sum(stored.number("calls"), differences);
  }
}
