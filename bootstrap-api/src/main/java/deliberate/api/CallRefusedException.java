package deliberate.api;

/** The gate stopped a call before it ran. */
public abstract class CallRefusedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Refusal refusal;

  CallRefusedException(Refusal refusal) {
    super(refusal.message());
    this.refusal = refusal;
  }

  public Refusal refusal() {
    return refusal;
  }
}
