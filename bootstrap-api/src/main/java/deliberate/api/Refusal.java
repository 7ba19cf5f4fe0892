package deliberate.api;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Why a call was not run.
 *
 * @param message the reason and what to do next, in words fit to hand to a model
 * @param rule the id of the rule that refused it, if one did
 * @param approvalId set if the call needs an approval
 */
public record Refusal(
    Kind kind, String tool, String message, @Nullable String rule, @Nullable String approvalId)
    implements Serializable {

  /** What would let the call run. */
  public enum Kind {
    /** Nothing that the caller can do. */
    DENIED,
    /** A person's yes. */
    APPROVAL_REQUIRED,
    /** The same call with a deliberation. */
    DELIBERATION_REQUIRED
  }

  /** The exception of this kind. */
  public CallRefusedException toException() {
    return switch (kind) {
      case DENIED -> new PolicyDeniedException(this);
      case APPROVAL_REQUIRED -> new ApprovalRequiredException(this);
      case DELIBERATION_REQUIRED -> new DeliberationRequiredException(this);
    };
  }
}
