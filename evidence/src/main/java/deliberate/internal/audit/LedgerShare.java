package deliberate.internal.audit;

import deliberate.internal.ledger.Ledger;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * What the ledger says of one share of the runs. Runs are shared out so that each fits the heap.
 */
final class LedgerShare {
  /** Twice what a sealed run takes in memory, or a little more than a pruned one. */
  private static final int HEAP_BYTES_A_RUN = 800;

  final Map<String, ListedRun> runs = new HashMap<>();
  private final Ledger ledger;
  private final int number;
  private final int shares;
  private long position = Ledger.START;

  LedgerShare(Ledger ledger, int number, int shares) throws IOException {
    this.ledger = ledger;
    this.number = number;
    this.shares = shares;
    var unused = catchUp();
  }

  /** How many shares a ledger of this many entries needs, at two entries a run. */
  static int needed(long entries) {
    return (int) (1 + entries / 2 * HEAP_BYTES_A_RUN / Runtime.getRuntime().maxMemory());
  }

  /** Reads what has been entered meanwhile, and says whether there was anything. */
  boolean catchUp() throws IOException {
    long before = position;
    position =
        ledger.read(
            position,
            entry -> {
              if (has(entry.run())) {
                runs.computeIfAbsent(entry.run(), run -> new ListedRun()).add(entry);
              }
            });
    return position != before;
  }

  /** Hands over the id of each stored run of this share, listed or not. */
  void forEachStored(RunSource source, RunSource.NameReader reader) throws IOException {
    source.forEachName(
        name -> {
          if (name.endsWith(RunSource.SUFFIX) && has(RunSource.id(name))) {
            reader.accept(RunSource.id(name));
          }
        });
  }

  private boolean has(String run) {
    // The high bits, since the map's buckets go by the low ones.
    return ((run.hashCode() * 0x9E3779B9) >>> 16) % shares == number;
  }
}
