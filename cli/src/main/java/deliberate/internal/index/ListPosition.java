package deliberate.internal.index;

import deliberate.internal.journal.format.SortableIds;
import deliberate.internal.record.RunSource;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in a list of runs: a time in milliseconds since 1970, and a file's name to break ties.
 */
public record ListPosition(long millis, String name) implements Comparable<ListPosition> {
  /** About 30,000 years. Times are kept within it, so that sums of them cannot overflow. */
  private static final long FARTHEST = 999_999_999_999L;

  /** Later than any run. */
  public static final ListPosition TOP = new ListPosition((FARTHEST + 1) * 1_000, "");

  private static final Pattern TEXT = Pattern.compile("(-?\\d{1,15})-(.*)", Pattern.DOTALL);

  /**
   * Takes {@link #text}, or a run's file name for the time at which it began; else {@link #TOP}.
   */
  public static ListPosition parse(String text) {
    Matcher parts = TEXT.matcher(text);
    if (parts.matches()) {
      return new ListPosition(Long.parseLong(parts.group(1)), parts.group(2));
    }
    Instant began = SortableIds.timeOf(RunSource.id(text));
    return began == null ? TOP : new ListPosition(millis(began), text);
  }

  public static long millis(Instant time) {
    long seconds = Math.max(-FARTHEST, Math.min(FARTHEST, time.getEpochSecond()));
    return Instant.ofEpochSecond(seconds, time.getNano()).toEpochMilli();
  }

  public String text() {
    return millis + "-" + name;
  }

  public boolean isBefore(ListPosition other) {
    return compareTo(other) < 0;
  }

  @Override
  public int compareTo(ListPosition other) {
    return millis == other.millis ? name.compareTo(other.name) : Long.compare(millis, other.millis);
  }
}
