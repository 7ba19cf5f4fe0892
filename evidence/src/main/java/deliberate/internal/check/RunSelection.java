package deliberate.internal.check;

import deliberate.internal.text.JsonFields;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Picks whole runs: those with one of the statuses, whose span of time overlaps {@code since} to
 * {@code until}, both included.
 *
 * @param hasStatus is asked only if there are statuses
 */
public record RunSelection(
    List<String> statuses, StatusTest hasStatus, @Nullable Instant since, @Nullable Instant until) {
  public static final RunSelection ALL = new RunSelection(List.of(), null, null);

  /** Whether a run has one of the statuses. It may read runs to tell. */
  public interface StatusTest {
    boolean passes(RunReport run) throws IOException;
  }

  /** For statuses that are outcomes, of a fork or of the run, as records spell them. */
  public RunSelection(List<String> outcomes, @Nullable Instant since, @Nullable Instant until) {
    this(outcomes, run -> outcomes.stream().anyMatch(outcome -> has(run, outcome)), since, until);
  }

  public RunSelection {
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

  public boolean takes(RunReport run) throws IOException {
    Instant first = run.counts().first();
    Instant last = run.counts().last();
    if ((since != null && (last == null || last.isBefore(since)))
        || (until != null && (first == null || first.isAfter(until)))) {
      return false;
    }
    return statuses.isEmpty() || hasStatus.passes(run);
  }

  public boolean takesAll() {
    return statuses.isEmpty() && since == null && until == null;
  }

  private static boolean has(RunReport run, String outcome) {
    return run.counts().of(RunCounts.Topic.STATUS).of(outcome) > 0
        || (run.seal() != null && run.seal().status().equals(outcome));
  }
}
