package deliberate.internal.ledger;

import deliberate.internal.store.Store;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** A list of entries that only grows, in one order for all processes. Safe for many threads. */
public interface Ledger {
  /** The position of the first entry. */
  long START = 0;

  /** Adds the entries in their order. When it returns, they survive a power cut. */
  void append(List<? extends LedgerEntry> entries) throws IOException;

  /**
   * Hands over each line from a position on, in bounded memory.
   *
   * @param from {@link #START}, or what an earlier call returned
   * @return the position after the last line
   */
  long readLines(long from, Consumer<String> reader) throws IOException;

  /** As {@link #readLines}, passing over any line that is no entry. */
  default long read(long from, Consumer<LedgerEntry> reader) throws IOException {
    return readLines(
        from,
        line -> {
          LedgerEntry entry = LedgerEntry.parse(line);
          if (entry != null) {
            reader.accept(entry);
          }
        });
  }

  /** Makes every line that has been read so far survive a power cut. */
  void force() throws IOException;

  /** Where its newest checkpoints and the result of its last audit are kept. */
  Store documents();
}
