package deliberate.api;

import org.jspecify.annotations.Nullable;

/**
 * A person's word on a held call.
 *
 * @param verified whether {@code by} was authenticated, and not merely claimed
 * @param choice one of the request's choices, to take the place of the one proposed
 */
public record Answer(
    boolean approved,
    String by,
    boolean verified,
    @Nullable String reason,
    @Nullable String choice) {

  public Answer {
    if (by.isBlank()) {
      throw new IllegalArgumentException("an answer needs the name of who gave it");
    }
    if (choice != null && !approved) {
      throw new IllegalArgumentException("a rejection cannot carry a choice");
    }
    by = by.strip();
  }

  public static Answer approve(String by) {
    return new Answer(true, by, false, null, null);
  }

  public static Answer reject(String by, @Nullable String reason) {
    return new Answer(false, by, false, reason, null);
  }

  /** States that the application has authenticated {@code by}. */
  public Answer asVerified() {
    return new Answer(approved, by, true, reason, choice);
  }

  public Answer withReason(@Nullable String reason) {
    return new Answer(approved, by, verified, reason, choice);
  }

  public Answer withChoice(@Nullable String choice) {
    return new Answer(approved, by, verified, reason, choice);
  }
}
