package deliberate.decision;

import deliberate.internal.journal.format.Sha256;
import deliberate.internal.json.Json;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Recent judgements, in this process's memory. Policy, review and the gate are never cached. */
final class JudgedChoiceCache {
  private static final int MOST = 10_000;

  private record Entry(JudgedChoice judged, Instant expires) {}

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Duration timeToLive;

  JudgedChoiceCache(Duration timeToLive) {
    this.timeToLive = timeToLive;
  }

  static String key(@Nullable String tenant, DecisionPlan plan, String provider) {
    RequestFields.Inline inline = plan.request().inline;
    List<@Nullable Object> parts =
        Arrays.asList(
            tenant,
            plan.definition().name(),
            plan.definition().version(),
            inline == null ? null : inline.text(),
            plan.objective(),
            plan.choices(),
            plan.risk().name(),
            plan.strategy().name(),
            plan.byRules(),
            provider,
            StateValues.frozen(plan.request().state, TreeMap::new));
    return Sha256.hex(Json.write(parts).getBytes(StandardCharsets.UTF_8));
  }

  synchronized @Nullable JudgedChoice get(String key, Instant now) {
    Entry entry = entries.get(key);
    return entry != null && now.isBefore(entry.expires) ? entry.judged : null;
  }

  synchronized void put(String key, JudgedChoice judged, Instant now) {
    entries.remove(key);
    entries.put(key, new Entry(judged, now.plus(timeToLive)));
    // Oldest first, which with one time to live is also first to expire.
    for (var oldest = entries.values().iterator(); oldest.hasNext(); oldest.remove()) {
      if (oldest.next().expires.isAfter(now) && entries.size() <= MOST) {
        break;
      }
    }
  }
}
