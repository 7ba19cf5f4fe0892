package deliberate.decision;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The code that a choice runs: at most once a decision, and only after the gate. */
@FunctionalInterface
public interface Capability {
  /** What it returns is recorded. What it throws is recorded too, and reaches the caller. */
  @Nullable Object run(Call call);

  /** What to do. Only the runtime makes one. */
  interface Call {
    String decisionId();

    /** Fit to use as an idempotency key further on. */
    String receiptId();

    String choice();

    @Nullable String tenant();

    /** The JSON values that the gate judged; numbers are {@code Long} or {@code BigDecimal}. */
    Map<String, @Nullable Object> state();
  }
}
