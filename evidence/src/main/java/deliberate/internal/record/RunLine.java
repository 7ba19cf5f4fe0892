package deliberate.internal.record;

import deliberate.internal.journal.format.Sha256;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of a run file that is not blank.
 *
 * @param number counts from 1, as an editor does
 * @param bytes without the line end
 * @param entry the record, or null if the line holds none
 * @param faults how the line departs from the schema
 * @param isTorn whether this is a last line that its writer did not finish
 */
@SuppressWarnings("ArrayRecordComponent") // Lines are never compared.
public record RunLine(
    long number,
    byte[] bytes,
    String hash,
    @Nullable ParsedRecord entry,
    List<String> faults,
    boolean isTorn) {
  /** A line that has been cut from its file, and not yet hashed or parsed. */
  record Unread(long number, byte[] bytes, boolean ended) {
    RunLine read(boolean full) {
      List<String> faults = new ArrayList<>();
      ParsedRecord entry = RecordParser.parse(bytes, full, faults);
      boolean torn = !ended && entry == null && !faults.contains(RecordParser.SHARED_LINE);
      return new RunLine(number, bytes, Sha256.hex(bytes), entry, faults, torn);
    }
  }
}
