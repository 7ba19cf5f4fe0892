package deliberate.internal.text;

import deliberate.internal.yaml.Durations;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as people type them: a date, a timestamp (UTC unless it has a zone), or an age. */
public final class TimeParser {
  private static final Pattern DATE_TIME =
      Pattern.compile(
          "(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)"
              + "(?:[T ](\\d\\d?)(:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?) ?(?:Z|UTC|([-+][\\d:]+))?)?");

  private TimeParser() {}

  /** A bare date means the start of that day. */
  public static Instant since(String text, Instant now) {
    return parse(text, now, LocalTime.MIN);
  }

  /** A bare date takes in the whole of that day. */
  public static Instant until(String text, Instant now) {
    return parse(text, now, LocalTime.MAX);
  }

  private static Instant parse(String text, Instant now, LocalTime timeOfBareDate) {
    String clean = text.strip().toUpperCase(Locale.ROOT);
    Duration age = Durations.parse(clean.replaceFirst(" AGO$", ""));
    // Nobody means milliseconds here, and "6ms" may be meant as months.
    if (age != null && !clean.contains("MS")) {
      return now.minus(age);
    }
    Matcher at = DATE_TIME.matcher(clean);
    if (!at.matches()) {
      boolean ambiguous = clean.matches("\\d\\d?[-/.]\\d\\d?[-/.]\\d+.*");
      String cause = ambiguous ? "could be day first or month first" : "is not a time";
      String fix = "write 2026-04-01, 2026-04-01T09:30:00Z, or an age such as 12h or 7d";
      throw new IllegalArgumentException("\"" + text + "\" " + cause + "; " + fix);
    }
    try {
      LocalDate day = LocalDate.of(number(at, 1), number(at, 2), number(at, 3));
      String hour =
          at.group(4) == null || at.group(4).length() == 2 ? at.group(4) : "0" + at.group(4);
      return day.atTime(hour == null ? timeOfBareDate : LocalTime.parse(hour + at.group(5)))
          .toInstant(at.group(6) == null ? ZoneOffset.UTC : ZoneOffset.of(at.group(6)));
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("\"" + text + "\" is not a time: " + e.getMessage(), e);
    }
  }

  private static int number(Matcher match, int group) {
    return Integer.parseInt(match.group(group));
  }
}
