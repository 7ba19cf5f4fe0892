package deliberate.internal.origin;

import deliberate.internal.condition.UndecidableException;

/**
 * Bounds the work of tracing one call, which grows with its values times the conversation's text.
 */
final class SearchBudget {
  private static final long MAX_CHARS = 8_000_000_000L;

  /** Splitting text into words takes about this many times as long as looking through it. */
  private static final int SLOW = 100;

  private long spent;

  void spend(long chars) {
    spent += chars;
    if (spent > MAX_CHARS) {
      throw new UndecidableException(
          "the call has too many values to trace in this much text; make several smaller calls");
    }
  }

  void spendSlowly(long chars) {
    spend(chars * SLOW);
  }
}
