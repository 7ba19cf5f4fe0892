package deliberate.api;

import org.jspecify.annotations.Nullable;

/**
 * How a decision or a run turned out.
 *
 * @param commit the version-control commit that it produced, if any
 */
public record Outcome(Status status, @Nullable String summary, @Nullable String commit) {
  /** A record's {@code outcome_status}. */
  public enum Status {
    SUCCESS,
    FAILURE,
    BLOCKED,
    UNKNOWN
  }

  public static Outcome success(@Nullable String summary) {
    return new Outcome(Status.SUCCESS, summary, null);
  }

  public static Outcome failure(@Nullable String summary) {
    return new Outcome(Status.FAILURE, summary, null);
  }

  public static Outcome blocked(@Nullable String summary) {
    return new Outcome(Status.BLOCKED, summary, null);
  }

  public static Outcome unknown(@Nullable String summary) {
    return new Outcome(Status.UNKNOWN, summary, null);
  }

  public Outcome withCommit(String commit) {
    return new Outcome(status, summary, commit);
  }
}
