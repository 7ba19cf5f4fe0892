package deliberate.internal.text;

import deliberate.internal.yaml.Durations;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as people type them: a day, a time of day, both, or an age. UTC unless it has a zone. */
public final class TimeParser {
  private static final Pattern DAY_AND_TIME =
      Pattern.compile(
          "(?:(?:(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)|(?<word>TODAY|YESTERDAY))"
              + "(?:T|,? (?:AT )?|$))?"
              + "(?:(?<hour>\\d\\d?)(?::(?<minute>\\d\\d)(?::(?<second>\\d\\d)"
              + "(?:\\.(?<fraction>\\d{1,9}))?)?|(?= ?[AP]M)) ?(?<half>[AP]M)?)?"
              + " ?(?:Z|UTC|GMT)?(?<offset>[-+][\\d:]+)?");

  /** What a text names: one moment, or a whole day or minute. */
  private record Span(Instant first, Instant last) {
    static Span lasting(Instant first, Duration length) {
      return new Span(first, first.plus(length).minusNanos(1));
    }
  }

  private TimeParser() {}

  /** A day means its start. */
  public static Instant since(String text, Instant now) {
    return parse(text, now).first();
  }

  /** A day, or a time with no seconds, takes in the whole of that day or minute. */
  public static Instant until(String text, Instant now) {
    return parse(text, now).last();
  }

  private static Span parse(String text, Instant now) {
    String clean = text.replaceAll("[\\h\\v]+", " ").strip().toUpperCase(Locale.ROOT);
    Duration age =
        clean.equals("NOW") ? Duration.ZERO : Durations.parse(clean.replaceFirst(" AGO$", ""));
    // Nobody means milliseconds here, and "6ms" may be meant as months.
    if (age != null && !clean.contains("MS")) {
      return new Span(now.minus(age), now.minus(age));
    }
    Matcher at = DAY_AND_TIME.matcher(clean);
    if (!at.matches()
        || (at.group("year") == null && at.group("word") == null && at.group("hour") == null)) {
      boolean ambiguous = clean.matches("\\d\\d?[-/.]\\d\\d?[-/.]\\d+.*");
      String cause = ambiguous ? "could be day first or month first" : "is not a time";
      String fix =
          "write today, 09:00, 2026-04-01, 2026-04-01 09:30 +02:00, or an age such as 12h or 7d";
      throw new IllegalArgumentException("\"" + text + "\" " + cause + "; " + fix);
    }
    try {
      return span(at, now);
    } catch (DateTimeException e) {
      throw new IllegalArgumentException("\"" + text + "\" is not a time: " + e.getMessage(), e);
    }
  }

  private static Span span(Matcher at, Instant now) {
    ZoneOffset zone = ZoneOffset.of(Objects.requireNonNullElse(at.group("offset"), "Z"));
    LocalDate day =
        at.group("year") == null
            ? LocalDate.ofInstant(now, zone).minusDays("YESTERDAY".equals(at.group("word")) ? 1 : 0)
            : LocalDate.of(number(at, "year"), number(at, "month"), number(at, "day"));
    if (at.group("hour") == null) {
      return Span.lasting(day.atStartOfDay().toInstant(zone), Duration.ofDays(1));
    }
    Instant time = day.atTime(timeOfDay(at)).toInstant(zone);
    return at.group("second") == null
        ? Span.lasting(time, Duration.ofMinutes(1))
        : new Span(time, time);
  }

  private static LocalTime timeOfDay(Matcher at) {
    int hour = number(at, "hour");
    String half = at.group("half");
    if (half != null) {
      if (hour < 1 || hour > 12) {
        throw new DateTimeException("an hour with " + half + " is from 1 to 12");
      }
      hour = hour % 12 + (half.equals("PM") ? 12 : 0);
    }
    String nanos = Objects.requireNonNullElse(at.group("fraction"), "") + "000000000";
    return LocalTime.of(
        hour, number(at, "minute"), number(at, "second"), Integer.parseInt(nanos, 0, 9, 10));
  }

  private static int number(Matcher match, String group) {
    return Integer.parseInt(Objects.requireNonNullElse(match.group(group), "0"));
  }
}
