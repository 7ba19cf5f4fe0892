package deliberate.internal.provider;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/** When to ask a server again, and how soon, as its maker's own client would. */
final class RetryPolicy {
  /** The status of a connection that failed. */
  static final int NO_REPLY = 0;

  private static final Set<Integer> PASSING = Set.of(NO_REPLY, 408, 409, 429);
  private static final long FIRST_PAUSE_MILLIS = 500;
  private static final long LONGEST_PAUSE_MILLIS = 8000;
  private static final String NUMBER = "\\d{1,9}(\\.\\d+)?";

  private RetryPolicy() {}

  static boolean mayPass(int status, HttpHeaders headers) {
    return switch (headers.firstValue("x-should-retry").orElse("")) {
      case "true" -> true;
      case "false" -> false;
      default -> status >= 500 || PASSING.contains(status);
    };
  }

  /** What the server asks for, else a pause that doubles from one attempt to the next. */
  static long pauseMillis(int attempt, HttpHeaders headers) {
    String millis = headers.firstValue("retry-after-ms").orElse("");
    if (millis.matches(NUMBER)) {
      return (long) Double.parseDouble(millis);
    }
    String after = headers.firstValue("Retry-After").orElse("");
    if (after.matches(NUMBER)) {
      return (long) (Double.parseDouble(after) * 1000);
    }
    try {
      Instant then = ZonedDateTime.parse(after, DateTimeFormatter.RFC_1123_DATE_TIME).toInstant();
      return Math.max(0, Duration.between(Instant.now(), then).toMillis());
    } catch (DateTimeParseException notAsked) {
      long most = Math.min(FIRST_PAUSE_MILLIS << attempt, LONGEST_PAUSE_MILLIS);
      return ThreadLocalRandom.current().nextLong(most * 3 / 4, most);
    }
  }
}
