package deliberate.internal.index;

import deliberate.internal.record.CallState;
import deliberate.internal.record.ParsedRecord;

/** What the gate did with a call. */
public enum CallStatus {
  ALLOWED("Allowed", "fine", StatusFilter.ALLOWED),
  /** It ran, but a rule in observe mode would have stopped it. */
  FLAGGED("Flagged", "flagged", StatusFilter.FLAGGED),
  HELD("Held", "held", StatusFilter.HELD),
  DENIED("Denied", "stopped", StatusFilter.DENIED),
  /** No rule denied it, but it had no leave to run: its approval was rejected, say. */
  UNAPPROVED("Not approved", "unknown", StatusFilter.UNAPPROVED);

  public final String label;
  public final String tone;
  public final StatusFilter filter;

  CallStatus(String label, String tone, StatusFilter filter) {
    this.label = label;
    this.tone = tone;
    this.filter = filter;
  }

  public static CallStatus of(ParsedRecord fork) {
    if (!fork.isBlocked()) {
      return fork.wouldHaveStopped() ? FLAGGED : ALLOWED;
    }
    return switch (CallState.of(fork)) {
      case HELD -> HELD;
      case DENIED -> DENIED;
      default -> UNAPPROVED;
    };
  }
}
