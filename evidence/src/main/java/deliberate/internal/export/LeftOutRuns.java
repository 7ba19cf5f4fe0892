package deliberate.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.check.RunSelection;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.journal.format.SortableIds;
import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.text.JsonFields;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** How many runs began in a pack's period, by the ledger, and are not in the pack. */
public record LeftOutRuns(long count, long pruned) {
  public JsonFields json() {
    return new JsonFields().with("left_out", count).with("left_out_pruned", pruned);
  }

  public String sentence() {
    return count == 0
        ? "It leaves out none of the period's runs."
        : "It leaves out %d of the period's runs, %d of them pruned.".formatted(count, pruned);
  }

  /** Holds 8 bytes of each id's hash, and counts a run once however many entries it has. */
  static final class Counter {
    private final RunSelection period;
    private final LongStream.Builder packed = LongStream.builder();
    private final LongStream.Builder listed = LongStream.builder();
    private final LongStream.Builder pruned = LongStream.builder();

    Counter(RunSelection period) {
      this.period = period;
    }

    void packed(String run) {
      packed.add(key(run));
    }

    void listed(LedgerEntry entry) {
      Instant began = SortableIds.timeOf(entry.run());
      Instant since = period.since();
      Instant until = period.until();
      if (began != null
          && ((since != null && began.isBefore(since))
              || (until != null && began.isAfter(until)))) {
        return;
      }
      listed.add(key(entry.run()));
      if (entry instanceof LedgerEntry.Pruned) {
        pruned.add(key(entry.run()));
      }
    }

    LeftOutRuns total() {
      long[] inPack = packed.build().sorted().toArray();
      return new LeftOutRuns(outside(listed, inPack), outside(pruned, inPack));
    }

    private static long outside(LongStream.Builder runs, long[] inPack) {
      long[] keys =
          runs.build().filter(key -> Arrays.binarySearch(inPack, key) < 0).sorted().toArray();
      return IntStream.range(0, keys.length).filter(i -> i == 0 || keys[i] != keys[i - 1]).count();
    }

    private static long key(String run) {
      return ByteBuffer.wrap(Sha256.create().digest(run.getBytes(UTF_8))).getLong();
    }
  }
}
