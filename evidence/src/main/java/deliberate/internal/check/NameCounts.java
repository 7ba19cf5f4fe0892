package deliberate.internal.check;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** How often each name was seen. Names past the first 10,000 are counted together. */
public final class NameCounts {
  private static final int MAX_NAMES = 10_000;
  private static final String OTHERS = "(others)";

  private final Map<String, Long> counts = new TreeMap<>();
  private long total;

  public void add(String name) {
    add(name, 1);
  }

  public void addAll(NameCounts other) {
    for (Map.Entry<String, Long> entry : other.counts.entrySet()) {
      add(entry.getKey(), entry.getValue());
    }
  }

  public long of(String name) {
    return counts.getOrDefault(name, 0L);
  }

  public long total() {
    return total;
  }

  public Set<String> names() {
    return counts.keySet();
  }

  /** By name. */
  public Map<String, Long> asMap() {
    return counts;
  }

  private void add(String name, long count) {
    String key = counts.size() < MAX_NAMES || counts.containsKey(name) ? name : OTHERS;
    counts.put(key, of(key) + count);
    total += count;
  }
}
