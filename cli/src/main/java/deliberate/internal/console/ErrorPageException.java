package deliberate.internal.console;

/** Ends a request with a status and a page that says what to do about it. */
public final class ErrorPageException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;
  private final String title;

  public ErrorPageException(int status, String title, String advice) {
    super(advice, null, false, false);
    this.status = status;
    this.title = title;
  }

  int status() {
    return status;
  }

  String title() {
    return title;
  }
}
