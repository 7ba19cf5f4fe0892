package deliberate.internal.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The store cannot be used now. The message names the cause and holds no secret. */
public class StoreException extends UncheckedIOException {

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

  /** One document cannot be read; the others may be fine. */
  public static final class Damaged extends StoreException {

    public Damaged(String key, String cause) {
      super("the stored document " + key + " is damaged (" + cause + "); restore or remove it");
    }

    /** Does the work for every item, and only then throws for the first that met such a one. */
    public static <T> void passing(Collection<T> items, Consumer<T> work) {
      Damaged first = null;
      for (T item : items) {
        try {
          work.accept(item);
        } catch (Damaged e) {
          first = first == null ? e : first;
        }
      }
      if (first != null) {
        throw first;
      }
    }
  }

  /** The store cannot be used with this config, however long one waits. */
  public static final class Misconfigured extends StoreException {

    public Misconfigured(String message) {
      super(message);
    }
  }
}
