package deliberate.internal.console.decisions;

import deliberate.internal.record.CallState;

/** How a decision's status is shown: in a call's words, and in two of its own. */
public record StatusBadge(String word, String tone) {
  /** The choice stands, and there was nothing to run. */
  static final StatusBadge COMPLETED = new StatusBadge("completed", "fine");

  static final StatusBadge ADVICE = new StatusBadge("advice", "flagged");

  static StatusBadge of(CallState state) {
    return new StatusBadge(state.word(), state.tone.cssClass());
  }
}
