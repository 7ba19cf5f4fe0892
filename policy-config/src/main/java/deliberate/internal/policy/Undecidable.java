package deliberate.internal.policy;

/** Why a rule cannot be evaluated. The message never quotes a call's values. */
final class Undecidable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final boolean keyIsMissing;

  Undecidable(String cause) {
    this(cause, false);
  }

  Undecidable(String cause, boolean keyIsMissing) {
    super(cause, null, false, false);
    this.keyIsMissing = keyIsMissing;
  }
}
