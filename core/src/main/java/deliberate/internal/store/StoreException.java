package deliberate.internal.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** The store cannot be used now. The message names the cause and holds no secret. */
public class StoreException extends UncheckedIOException {
  private static final long serialVersionUID = 1;

  public StoreException(String message) {
    this(message, null);
  }

  public StoreException(String message, @Nullable Throwable cause) {
    super(message, new IOException(message, cause));
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }

  /** The store cannot be used with this config, however long one waits. */
  public static final class Misconfigured extends StoreException {
    private static final long serialVersionUID = 1;

    public Misconfigured(String message) {
      super(message);
    }
  }
}
