package deliberate.internal.policy;

import deliberate.api.Verdict;
import java.math.BigDecimal;
import java.time.Duration;

/**
 * What one call adds to one limit's total. Totals are kept by {@code rule} and {@code by}.
 *
 * @param by the value of the limit's {@code by} as text, or empty; it is not redacted
 * @param exceeded the verdict if this call would take the total past {@code max}
 * @param enforced false for a rule in {@code mode: observe}
 */
public record LimitCharge(
    String rule,
    String by,
    BigDecimal amount,
    BigDecimal max,
    Per per,
    Verdict exceeded,
    boolean enforced) {

  /** What a total is summed over. */
  public sealed interface Per {
    /** One run. */
    record Run() implements Per {}

    /** One conversation, or the run where there is none. */
    record Conversation() implements Per {}

    /** A sliding window that ends now. */
    record Window(Duration length) implements Per {}
  }
}
