package deliberate.internal.approval;

import deliberate.internal.store.CachedDocument;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoredFields;
import deliberate.internal.store.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which tools have open approvals. Only a call of one of these needs the store to learn whether it
 * was held before the rules came to allow it.
 *
 * <p>The stored counts go by a hash of the tool's name, since models can invent names without end.
 */
public final class ToolsWithOpenApprovals extends CachedDocument {
  private static final String KEY = "counts/approvals";
  private static final int HASHES = 1_024;

  private volatile Set<Long> hashes = Set.of();

  public ToolsWithOpenApprovals(Store store) {
    super(store, KEY, System::nanoTime);
  }

  /** It may also say yes of a tool that has none. */
  public boolean include(String tool) {
    refreshIfDue();
    Set<Long> known = hashes;
    return !known.isEmpty() && known.contains(hash(tool));
  }

  @Override
  protected void seen(@Nullable String stored) {
    hashes = stored == null ? Set.of() : parse(stored).keySet();
  }

  @Override
  protected void missed(StoreException outage) {
    // The halt switch is read at the same times, and reports it.
  }

  static long openApprovals(Transaction transaction) {
    return parse(transaction.get(KEY)).values().stream().mapToLong(Long::longValue).sum();
  }

  static void count(Transaction transaction, String tool, long change) {
    Map<Long, Long> counts = parse(transaction.get(KEY));
    counts.merge(hash(tool), change, Long::sum);
    List<Map<String, Long>> tools =
        counts.entrySet().stream()
            .filter(count -> count.getValue() > 0)
            .map(count -> Map.of("hash", count.getKey(), "open", count.getValue()))
            .toList();
    transaction.put(KEY, StoredFields.document("tools", tools), null);
  }

  private static Map<Long, Long> parse(@Nullable String stored) {
    Map<Long, Long> counts = new TreeMap<>();
    if (stored != null) {
      for (StoredFields tool : StoredFields.parse(KEY, stored).objects("tools")) {
        counts.put(tool.number("hash"), tool.number("open"));
      }
    }
    return counts;
  }

  private static long hash(String tool) {
    return Math.floorMod(tool.hashCode(), HASHES);
  }
}
