package deliberate.internal.audit;

import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.ledger.LedgerEntry.Erased;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the ledger says of one run. Its first seal stands, whatever is entered later. */
public final class ListedRun {
  /** Null while the run is open. */
  @Nullable String hash;

  boolean isAdopted;

  /** The runs that are said to record its removal. A prune that was killed may be repeated. */
  List<String> pruneEvents = List.of();

  List<Erased> erasures = List.of();

  /**
   * If its writer came back after the fleet had ended it, the hash of a line it must still hold.
   */
  @Nullable String resumedAfter;

  /** Whether the audit has dealt with it. */
  boolean isJudged;

  private @Nullable String standInAfter;

  public void add(LedgerEntry entry) {
    if (entry instanceof LedgerEntry.Opened && standInAfter != null) {
      resumedAfter = standInAfter;
      standInAfter = null;
      hash = null;
    } else if (entry instanceof LedgerEntry.Sealed sealed && hash == null) {
      hash = sealed.hash();
      standInAfter = sealed.standInAfter();
    } else if (entry instanceof LedgerEntry.Adopted adopted && hash == null) {
      hash = adopted.hash();
      isAdopted = true;
    } else if (entry instanceof LedgerEntry.Pruned pruned) {
      pruneEvents = with(pruneEvents, pruned.event());
    } else if (entry instanceof Erased erased) {
      erasures = with(erasures, erased);
    }
  }

  /** Whether this is the hash of its seal, or one that its erasures lead to. */
  public boolean accountsFor(String found) {
    return erasuresUpTo(found) != null;
  }

  /** The erasures, oldest first, that lead from its seal to this hash, or null if none do. */
  @Nullable List<Erased> erasuresUpTo(String found) {
    List<Erased> path = new ArrayList<>();
    String wanted = found;
    for (int i = erasures.size() - 1; i >= 0 && !wanted.equals(hash); i--) {
      if (erasures.get(i).newHash().equals(wanted)) {
        path.add(0, erasures.get(i));
        wanted = erasures.get(i).oldHash();
      }
    }
    return wanted.equals(hash) ? path : null;
  }

  private static <T> List<T> with(List<T> items, T item) {
    List<T> more = items.isEmpty() ? new ArrayList<>(1) : items;
    if (!more.contains(item)) {
      more.add(item);
    }
    return more;
  }
}
