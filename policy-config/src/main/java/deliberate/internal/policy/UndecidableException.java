package deliberate.internal.policy;

/** Why a rule cannot be evaluated. The message never quotes a call's values. */
final class UndecidableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  final boolean keyIsMissing;

  UndecidableException(String cause) {
    this(cause, false);
  }

  UndecidableException(String cause, boolean keyIsMissing) {
    super(cause, null, false, false);
    this.keyIsMissing = keyIsMissing;
  }
}
