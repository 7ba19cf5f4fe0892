package deliberate.api;

/** A rule, a person or the halt switch denied a call, or it could not be judged or recorded. */
public final class PolicyDeniedException extends CallRefusedException {
  private static final long serialVersionUID = 1;

  PolicyDeniedException(Refusal refusal) {
    super(refusal);
  }
}
