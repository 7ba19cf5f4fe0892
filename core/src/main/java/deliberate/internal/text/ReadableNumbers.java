package deliberate.internal.text;

import deliberate.internal.journal.format.Timestamps;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Figures as people read them. */
public final class ReadableNumbers {
  private ReadableNumbers() {}

  /** {@code 1 fork}, {@code 2 forks} */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** {@code 12,345} */
  public static String grouped(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** {@code 2026-04-01 09:30:00}, in UTC. */
  public static String time(@Nullable Instant time) {
    if (time == null) {
      return "";
    }
    String text = Timestamps.format(time);
    return text.substring(0, text.length() - ".000Z".length()).replace('T', ' ');
  }

  /** A fraction to two places, or "" if there is none. */
  public static String fraction(@Nullable Number value) {
    long hundredths = value == null ? 0 : Math.round(value.doubleValue() * 100);
    return value == null ? "" : hundredths / 100 + "." + hundredths / 10 % 10 + hundredths % 10;
  }

  public static String pad(String text, int width) {
    return text + " ".repeat(Math.max(0, width - text.length()));
  }
}
