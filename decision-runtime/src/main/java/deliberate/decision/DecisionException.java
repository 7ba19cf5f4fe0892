package deliberate.decision;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A decision that could not be made or resumed. Nothing was run. A denial is not one of these. */
public final class DecisionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What went wrong. */
  public enum Code {
    /** The request, definition or answer is not valid. */
    VALIDATION,
    /** A provider could not be reached, or gave no answer. */
    PROVIDER,
    /** A provider chose outside the set, or gave a score that is not from 0 to 1. */
    INVALID_OUTPUT,
    TIMEOUT,
    /** The decision waits for a person, and the request asked to be told this way. */
    REVIEW_REQUIRED
  }

  private final Code code;
  private final transient @Nullable DecisionResult<?> result;

  public DecisionException(Code code, String message) {
    this(code, message, null);
  }

  public DecisionException(Code code, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
    this.result = null;
  }

  DecisionException(DecisionResult<?> waiting) {
    super("decision " + waiting.id() + " waits for a person: " + waiting.policy().reason());
    this.code = Code.REVIEW_REQUIRED;
    this.result = waiting;
  }

  static DecisionException invalid(String message) {
    return new DecisionException(Code.VALIDATION, message);
  }

  public Code code() {
    return code;
  }

  /** The waiting decision, for {@link Code#REVIEW_REQUIRED}. */
  public Optional<DecisionResult<?>> result() {
    return Optional.ofNullable(result);
  }
}
