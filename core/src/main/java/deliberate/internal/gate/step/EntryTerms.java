package deliberate.internal.gate.step;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What a caller asks of the gate, beyond its call.
 *
 * @param patience how long a held call waits for its answer
 * @param stillWanted set if the caller may give up sooner; it is asked only during that wait
 * @param approvalId set if the call may run on this approval only
 */
public record EntryTerms(
    Kind kind,
    Duration patience,
    @Nullable BooleanSupplier stillWanted,
    @Nullable String approvalId) {
  /** Where the call comes from. */
  public enum Kind {
    ORDINARY,
    /** The stored call of an approval, which any number of replicas may bring at once. */
    RESUMED,
    /** A decision's capability, which needs a rule in its own name. */
    CAPABILITY
  }

  /** Terms on which a held call is told so at once. */
  public static EntryTerms of(Kind kind, @Nullable String approvalId) {
    return new EntryTerms(kind, Duration.ZERO, null, approvalId);
  }
}
