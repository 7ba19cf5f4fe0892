package deliberate.internal.journal.format;

import java.util.Locale;

/** The {@code decision_type} of a fork. */
public enum DecisionType {
  OBSERVED,
  DELIBERATED,
  UNTRACKED_EXECUTION,
  DELIBERATION_REQUIRED,
  APPROVAL_PENDING,
  UNUSED_DELIBERATION,
  UNGUARDED,
  RECORDED;

  private final String word = name().toLowerCase(Locale.ROOT);

  public String word() {
    return word;
  }
}
