package deliberate.internal.text;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A filter's times, both included. A missing one sets no bound. */
public record TimeRange(@Nullable Instant since, @Nullable Instant until) {
  public static final TimeRange ALL = new TimeRange(null, null);

  /**
   * Reads what was typed; an empty text sets no bound.
   *
   * @throws IllegalArgumentException saying what to type instead
   */
  public static TimeRange of(String since, String until, Instant now) {
    return checked(
        since.isEmpty() ? null : TimeParser.since(since, now),
        until.isEmpty() ? null : TimeParser.until(until, now));
  }

  /** Throws {@code IllegalArgumentException} if they are the wrong way round. */
  public static TimeRange checked(@Nullable Instant since, @Nullable Instant until) {
    if (since != null && until != null && since.isAfter(until)) {
      throw new IllegalArgumentException(
          "since (%s UTC) is after until (%s UTC); swap them, or give each its day"
              .formatted(ReadableNumbers.time(since), ReadableNumbers.time(until)));
    }
    return new TimeRange(since, until);
  }

  /** What has no time is only in {@link #ALL}. */
  public boolean includes(@Nullable Instant time) {
    return (since == null || (time != null && !time.isBefore(since)))
        && (until == null || (time != null && !time.isAfter(until)));
  }

  /** How it was understood, as in {@code since 2026-04-01 09:00:00 UTC}; empty for {@link #ALL}. */
  public String words() {
    String first = ReadableNumbers.time(since);
    String last = ReadableNumbers.time(until);
    if (since == null) {
      return until == null ? "" : "until " + last + " UTC";
    }
    return until == null ? "since " + first + " UTC" : "from " + first + " to " + last + " UTC";
  }
}
