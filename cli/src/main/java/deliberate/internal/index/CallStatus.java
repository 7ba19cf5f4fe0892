package deliberate.internal.index;

import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import java.util.Locale;

/** What the gate did with a call. */
public enum CallStatus {
  ALLOWED("Allowed", "fine"),
  /** It ran, but a rule in observe mode would have stopped it. */
  FLAGGED("Flagged", "flagged"),
  HELD("Held", "held"),
  DENIED("Denied", "stopped");

  public final String label;
  public final String tone;

  CallStatus(String label, String tone) {
    this.label = label;
    this.tone = tone;
  }

  public static CallStatus of(ParsedRecord fork) {
    if (fork.isBlocked()) {
      return fork.is(RecordField.APPROVAL_STATE, "pending") ? HELD : DENIED;
    }
    return fork.wouldHaveStopped() ? FLAGGED : ALLOWED;
  }

  public String word() {
    return label.toLowerCase(Locale.ROOT);
  }
}
