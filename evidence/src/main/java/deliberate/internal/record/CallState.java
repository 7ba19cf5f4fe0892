package deliberate.internal.record;

import deliberate.api.Approval;
import deliberate.internal.text.Tone;
import java.util.Locale;

/** The one word for where a call stands, on every page and in the terminal. */
public enum CallState {
  ALLOWED("Allowed", Tone.FINE),
  /** It ran, but a rule in observe mode would have stopped it. */
  FLAGGED("Flagged", Tone.HELD),
  /** It waits for a person. */
  HELD("Held", Tone.HELD),
  DENIED("Denied", Tone.STOPPED),
  APPROVED("Approved", Tone.FINE),
  REJECTED("Rejected", Tone.STOPPED),
  EXPIRED("Expired", Tone.UNKNOWN),
  VOIDED("Voided", Tone.UNKNOWN),
  SUCCEEDED("Succeeded", Tone.FINE),
  FAILED("Failed", Tone.FAILED),
  UNKNOWN("Unknown", Tone.UNKNOWN),
  /** A bounded decision that only advises, or leaves the matter to the application. */
  NOT_RUN("Not run", Tone.UNKNOWN);

  public final String label;
  public final Tone tone;

  CallState(String label, Tone tone) {
    this.label = label;
    this.tone = tone;
  }

  /**
   * What this line alone says: why a call did not run, how one ended, or what became of an
   * approval. It is never {@link #ALLOWED} or {@link #FLAGGED}, which say only that a call ran.
   */
  public static CallState of(ParsedRecord line) {
    boolean isAnswer = !line.isFork() && line.has(RecordField.APPROVAL_STATE);
    if (!line.isBlocked() && !isAnswer) {
      return ofOutcome(line.status());
    }
    return switch (line.text(RecordField.APPROVAL_STATE, "")) {
      case "pending" -> HELD;
      case "approved" -> isAnswer ? APPROVED : DENIED;
      case "rejected" -> REJECTED;
      case "expired" -> wasVoided(line) ? VOIDED : EXPIRED;
      default -> line.is(RecordField.TYPE, "recorded") ? ofDecision(line) : DENIED;
    };
  }

  public static CallState of(Approval.State state) {
    return switch (state) {
      case PENDING -> HELD;
      case APPROVED, USED -> APPROVED;
      case REJECTED -> REJECTED;
      case EXPIRED -> EXPIRED;
      case VOIDED -> VOIDED;
    };
  }

  /** Takes the {@code outcome_status} of a call that ran, or of a run. */
  public static CallState ofOutcome(String status) {
    return switch (status) {
      case "success" -> SUCCEEDED;
      case "failure" -> FAILED;
      case "blocked" -> DENIED;
      default -> UNKNOWN;
    };
  }

  /** Whether the tool was started. */
  public boolean ran() {
    return this == SUCCEEDED || this == FAILED || this == UNKNOWN;
  }

  public String word() {
    return label.toLowerCase(Locale.ROOT);
  }

  private static CallState ofDecision(ParsedRecord line) {
    if (line.isOfReviewedDecision()) {
      return HELD;
    }
    return switch (line.text(RecordField.DECISION_OUTCOME, "")) {
      case "critique", "fallback" -> NOT_RUN;
      default -> DENIED;
    };
  }

  /** Records store both as "expired". */
  private static boolean wasVoided(ParsedRecord line) {
    return line.isFork()
        ? line.text(RecordField.SUMMARY, "").contains(" was voided")
        : line.action().startsWith("void ");
  }
}
