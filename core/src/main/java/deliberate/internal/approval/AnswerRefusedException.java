package deliberate.internal.approval;

/** An answer changed nothing. The message says why, for the person who gave it. */
public final class AnswerRefusedException extends IllegalStateException {

  AnswerRefusedException(String message) {
    super(message);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
