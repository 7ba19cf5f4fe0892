package deliberate.internal.policy;

/** Why a rule cannot be evaluated. The message never quotes a call's values. */
final class Undecidable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Undecidable(String cause) {
    super(cause, null, false, false);
  }
}
