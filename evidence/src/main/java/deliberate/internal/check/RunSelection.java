package deliberate.internal.check;

import deliberate.internal.text.JsonFields;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Picks whole runs: those with a fork or an outcome of one of the statuses, whose span of time
 * overlaps {@code since} to {@code until}, both included.
 */
public record RunSelection(
    List<String> statuses, @Nullable Instant since, @Nullable Instant until) {
  private static final List<String> STATUSES = List.of("success", "failure", "blocked", "unknown");

  public static final RunSelection ALL = new RunSelection(List.of(), null, null);

  public RunSelection {
    if (!statuses.isEmpty()) {
      statuses = statuses.stream().map(status -> status.strip().toLowerCase(Locale.ROOT)).toList();
    }
    for (String status : statuses) {
      if (!STATUSES.contains(status)) {
        throw new IllegalArgumentException(
            "there is no status \"" + status + "\"; use " + String.join(", ", STATUSES));
      }
    }
    if (since != null && until != null && since.isAfter(until)) {
      throw new IllegalArgumentException(
          "since (" + since + ") is after until (" + until + "); swap them");
    }
  }

  public JsonFields json() {
    return new JsonFields()
        .withOptional("status", statuses.isEmpty() ? null : statuses)
        .withOptional("since", since)
        .withOptional("until", until);
  }

  public boolean takes(RunReport run) {
    Instant first = run.counts().first();
    Instant last = run.counts().last();
    if ((since != null && (last == null || last.isBefore(since)))
        || (until != null && (first == null || first.isAfter(until)))) {
      return false;
    }
    for (String status : statuses) {
      if (run.counts().of(RunCounts.Topic.STATUS).of(status) > 0
          || (run.seal() != null && run.seal().status().equals(status))) {
        return true;
      }
    }
    return statuses.isEmpty();
  }
}
