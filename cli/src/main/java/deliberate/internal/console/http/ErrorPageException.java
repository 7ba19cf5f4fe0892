package deliberate.internal.console.http;

/** Ends a request with a status and a page that says what to do about it. */
public final class ErrorPageException extends RuntimeException {
  private final int status;
  private final String title;

  public ErrorPageException(int status, String title, String advice) {
    super(advice, null, false, false);
    this.status = status;
    this.title = title;
  }

  public int status() {
    return status;
  }

  public String title() {
    return title;
  }
}
