package deliberate.internal.journal.format;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** {@code 2026-01-31T09:30:00.250Z}: always this wide, so that timestamps sort as text. */
public final class Timestamps {
  private record Second(long epochSecond, String text) {}

  private static volatile Second last = new Second(Long.MIN_VALUE, "");

  private Timestamps() {}

  public static String format(Instant instant) {
    Second second = last;
    if (second.epochSecond() != instant.getEpochSecond()) {
      // With one millisecond, LocalDateTime prints every field; a formatter is slow to start.
      String text =
          LocalDateTime.ofEpochSecond(instant.getEpochSecond(), 1_000_000, ZoneOffset.UTC)
              .toString();
      second = new Second(instant.getEpochSecond(), text.substring(0, text.length() - 3));
      last = second;
    }
    long millis = Math.floorMod(instant.toEpochMilli(), 1_000);
    return second.text() + (millis < 10 ? "00" : millis < 100 ? "0" : "") + millis + "Z";
  }
}
