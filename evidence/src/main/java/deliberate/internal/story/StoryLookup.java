package deliberate.internal.story;

import deliberate.internal.approval.ApprovalEnding;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which runs to read for a story. It may name too many. */
public interface StoryLookup {
  /** The runs that may have a line with this among its {@link #keys}. */
  List<String> runsWith(String key) throws IOException;

  /** False while some runs are still to be looked at, so that a missing line proves nothing. */
  default boolean isCurrent() {
    return true;
  }

  /**
   * The approval as the store has it now; null if it still waits or is gone, or if only records are
   * read.
   */
  default @Nullable ApprovalEnding stored(String approvalId) {
    return null;
  }

  /** The approval and the bounded decision that a line follows from, by id. */
  static List<String> keys(ParsedRecord line) {
    List<String> keys = new ArrayList<>(0);
    if (line.has(RecordField.APPROVAL_ID)) {
      keys.add(line.text(RecordField.APPROVAL_ID, ""));
    }
    if (line.is(RecordField.SOURCE, "decision") && line.has(RecordField.PARENT)) {
      keys.add(line.text(RecordField.PARENT, ""));
    }
    return keys;
  }
}
