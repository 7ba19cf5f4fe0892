package deliberate.internal.config;

import java.util.Locale;

/** What an entry of {@code events:} can ask for. */
public enum EventType {
  CALL_ALLOWED,
  CALL_DENIED,
  CALL_UNGUARDED,
  RESULT_WITHHELD,
  TOOL_CHANGED,
  POLICY_CHANGED,
  HALT_STARTED,
  HALT_ENDED,
  CHECKPOINT_MADE,
  CHECKPOINT_TIMESTAMPED,
  APPROVAL_HELD,
  APPROVAL_APPROVED,
  APPROVAL_REJECTED,
  APPROVAL_EXPIRED,
  APPROVAL_EXECUTED;

  private final String word = name().toLowerCase(Locale.ROOT).replace('_', '.');

  /** As an event's {@code type} has it, such as {@code call.denied}. */
  public String word() {
    return word;
  }
}
