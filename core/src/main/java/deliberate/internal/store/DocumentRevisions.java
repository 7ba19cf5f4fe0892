package deliberate.internal.store;

import deliberate.internal.store.Transaction.Change;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a document's file holds: its revisions, of which the last whole one counts. Appending one is
 * many times cheaper than replacing the file, and as safe against the writer's death.
 *
 * <p>A revision is a line of three numbers, then its text and a line end. The numbers are the epoch
 * millisecond until which the document is kept (0 for good), how many characters it keeps of the
 * revision before, and how many it adds.
 *
 * @param length of the file, in characters
 * @param torn whether a part of a revision follows the last whole one
 */
record DocumentRevisions(Change latest, int length, boolean torn) {
  static final DocumentRevisions NONE = new DocumentRevisions(new Change(null, null), 0, false);

  /** How much longer than its document a file may grow. */
  private static final int SLACK = 8_192;

  static DocumentRevisions parse(String file, String content) {
    // After a power cut, some file systems show zeros in place of what they had not yet written.
    int zero = content.indexOf('\0');
    int end = zero < 0 ? content.length() : zero;
    StringBuilder text = new StringBuilder();
    long keepUntil = 0;
    int whole = 0;
    try {
      for (int start; (start = content.indexOf('\n', whole) + 1) > 0 && start <= end; ) {
        int first = content.indexOf(' ', whole);
        int second = content.indexOf(' ', first + 1);
        int stop = start + Integer.parseInt(content, second + 1, start - 1, 10);
        if (stop >= end) {
          break;
        }
        int kept = Integer.parseInt(content, first + 1, second, 10);
        if (kept > text.length() || content.charAt(stop) != '\n') {
          throw new StoreException.Damaged(file, "a revision is not as long as it says");
        }
        keepUntil = Long.parseLong(content, whole, first, 10);
        text.setLength(kept);
        text.append(content.substring(start, stop));
        whole = stop + 1;
      }
    } catch (NumberFormatException | IndexOutOfBoundsException e) {
      throw new StoreException.Damaged(file, "a revision does not start with three numbers");
    }
    if (whole == 0) {
      throw new StoreException.Damaged(file, "it has no whole revision");
    }
    Instant until = keepUntil == 0 ? null : Instant.ofEpochMilli(keepUntil);
    return new DocumentRevisions(
        new Change(text.toString(), until), whole, whole < content.length());
  }

  /** The whole of a new file. */
  static String first(String value, @Nullable Instant keepUntil) {
    return revision(value, 0, keepUntil);
  }

  /** What to append for this change, or null if the file must be replaced. */
  @Nullable String next(String value, @Nullable Instant keepUntil) {
    String before = latest.value();
    if (before == null || torn || length > value.length() + SLACK) {
      return null;
    }
    int kept = 0;
    int most = Math.min(before.length(), value.length());
    while (kept < most && before.charAt(kept) == value.charAt(kept)) {
      kept++;
    }
    boolean splitsPair = kept > 0 && Character.isHighSurrogate(value.charAt(kept - 1));
    return revision(value, splitsPair ? kept - 1 : kept, keepUntil);
  }

  private static String revision(String value, int kept, @Nullable Instant keepUntil) {
    long until = keepUntil == null ? 0 : keepUntil.toEpochMilli();
    return until + " " + kept + " " + (value.length() - kept) + "\n" + value.substring(kept) + "\n";
  }
}
