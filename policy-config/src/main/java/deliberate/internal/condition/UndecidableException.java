package deliberate.internal.condition;

/** Why a rule cannot be evaluated. The message never quotes a call's values. */
public final class UndecidableException extends RuntimeException {
  final boolean keyIsMissing;

  public UndecidableException(String cause) {
    this(cause, false);
  }

  UndecidableException(String cause, boolean keyIsMissing) {
    super(cause, null, false, false);
    this.keyIsMissing = keyIsMissing;
  }
}
