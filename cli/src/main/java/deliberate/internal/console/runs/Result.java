package deliberate.internal.console.runs;

import deliberate.internal.record.Entry;
import deliberate.internal.record.Field;
import java.util.Locale;

/** What the gate did with a call. */
enum Result {
  ALLOWED("Allowed", "fine"),
  /** It ran, but a rule in observe mode would have stopped it. */
  FLAGGED("Flagged", "flagged"),
  HELD("Held", "held"),
  DENIED("Denied", "stopped");

  final String label;
  final String tone;

  Result(String label, String tone) {
    this.label = label;
    this.tone = tone;
  }

  static Result of(Entry fork) {
    if (fork.isBlocked()) {
      return fork.is(Field.APPROVAL_STATE, "pending") ? HELD : DENIED;
    }
    return fork.wouldHaveStopped() ? FLAGGED : ALLOWED;
  }

  String word() {
    return label.toLowerCase(Locale.ROOT);
  }
}
