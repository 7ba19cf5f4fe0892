package deliberate.internal.record;

import deliberate.internal.journal.format.Sha256;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of a run file that is not blank. */
public final class RunLine {
  private final long number;
  private final byte[] bytes;
  private final boolean ended;
  private final List<String> faults = new ArrayList<>();
  private @Nullable ParsedRecord entry;
  private String hash = "";

  RunLine(long number, byte[] bytes, boolean ended) {
    this.number = number;
    this.bytes = bytes;
    this.ended = ended;
  }

  void read(boolean full) {
    hash = Sha256.hex(bytes);
    entry = RecordParser.parse(bytes, full, faults);
  }

  /** Counts from 1, as an editor does. */
  public long number() {
    return number;
  }

  /** The bytes without the line end. */
  public byte[] bytes() {
    return bytes;
  }

  public String hash() {
    return hash;
  }

  /** The record, or null if the line holds none. */
  public @Nullable ParsedRecord entry() {
    return entry;
  }

  /** How the line departs from the schema. */
  public List<String> faults() {
    return faults;
  }

  /** Whether this is a last line that its writer did not finish. */
  public boolean isTorn() {
    return !ended && entry == null && !faults.contains(RecordParser.SHARED_LINE);
  }
}
