package deliberate.internal.endpoint;

/** A request that cannot be judged, and so is not passed on. The message is for its sender. */
public final class UnreadableRequestException extends Exception {

  public UnreadableRequestException(String cause) {
    super(cause, null, false, false);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
