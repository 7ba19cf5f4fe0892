package deliberate.internal.yaml;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Lengths of time as people write them: {@code 90s}, {@code 1h30m}, {@code 2 days}, {@code PT1H}.
 */
public final class Durations {
  private static final Duration LONGEST = Duration.ofDays(36_500);
  private static final Pattern PART = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,3})?) *([a-z]+) *");

  private Durations() {}

  /** Null unless the text is a duration from zero to a hundred years. */
  public static @Nullable Duration parse(String text) {
    String lower = text.strip().toLowerCase(Locale.ROOT);
    if (lower.equals("0")) {
      return Duration.ZERO;
    }
    Duration length;
    try {
      length = lower.startsWith("p") ? Duration.parse(lower) : sumOfParts(lower);
    } catch (DateTimeParseException | ArithmeticException e) {
      return null;
    }
    return length == null || length.isNegative() || length.compareTo(LONGEST) > 0 ? null : length;
  }

  private static @Nullable Duration sumOfParts(String text) {
    Duration sum = Duration.ZERO;
    Matcher part = PART.matcher(text);
    int at = 0;
    do {
      if (!part.region(at, text.length()).lookingAt() || millisIn(part.group(2)) == 0) {
        return null;
      }
      sum = sum.plusMillis(Math.round(Double.parseDouble(part.group(1)) * millisIn(part.group(2))));
      at = part.end();
    } while (at < text.length());
    return sum;
  }

  private static int millisIn(String unit) {
    return switch (unit) {
      case "ms" -> 1;
      case "s", "sec", "secs", "second", "seconds" -> 1_000;
      case "m", "min", "mins", "minute", "minutes" -> 60_000;
      case "h", "hr", "hrs", "hour", "hours" -> 3_600_000;
      case "d", "day", "days" -> 86_400_000;
      case "w", "week", "weeks" -> 604_800_000;
      default -> 0;
    };
  }
}
