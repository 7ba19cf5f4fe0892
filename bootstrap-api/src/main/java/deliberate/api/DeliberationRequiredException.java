package deliberate.api;

/** Strict capture refused a call that came with no deliberation. */
public final class DeliberationRequiredException extends CallRefusedException {
  private static final long serialVersionUID = 1;

  DeliberationRequiredException(Refusal refusal) {
    super(refusal);
  }
}
