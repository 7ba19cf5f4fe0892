package deliberate.internal.gate;

/** Stops a call to a model under {@code coverage: require}. Hooks let it reach the application. */
public final class CoverageException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  public CoverageException(String cause) {
    super("Deliberate stopped a call to the model, because coverage is required and " + cause);
  }
}
