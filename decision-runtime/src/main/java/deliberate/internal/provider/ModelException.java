package deliberate.internal.provider;

import org.jspecify.annotations.Nullable;

/** A model could not be set up, could not be asked, or gave an answer that cannot be read. */
public final class ModelException extends RuntimeException {
  /** Each has the name of the code that the application is given. */
  public enum Kind {
    VALIDATION,
    PROVIDER,
    INVALID_OUTPUT,
    TIMEOUT
  }

  public final Kind kind;

  ModelException(Kind kind, String message) {
    this(kind, message, null);
  }

  ModelException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }
}
