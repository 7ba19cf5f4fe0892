package deliberate.internal.console.oidc;

/** The provider did not vouch for someone. The message says why, and holds no token. */
public final class ProviderException extends RuntimeException {
  private final boolean refusal;

  private ProviderException(String message, boolean refusal) {
    super(message, null, false, false);
    this.refusal = refusal;
  }

  static ProviderException refused(String message) {
    return new ProviderException(message, true);
  }

  public static ProviderException unavailable(String message) {
    return new ProviderException(message, false);
  }

  /** True if the answer was no; false if there was no usable answer, so a later try may work. */
  public boolean isRefusal() {
    return refusal;
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
