package deliberate.api;

/** A call is held until a person approves it. */
public final class ApprovalRequiredException extends CallRefusedException {
  private static final long serialVersionUID = 1;

  ApprovalRequiredException(Refusal refusal) {
    super(refusal);
  }
}
