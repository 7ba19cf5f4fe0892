package deliberate.internal.json;

import java.util.function.Supplier;

/**
 * Text that is not the JSON that was asked for. The message gives the line, the column and what was
 * found there. It quotes no value, since that may be secret, and is plain ASCII.
 */
public final class JsonException extends Exception {
  /** Worked out on demand, since many callers only want to know whether some text is JSON. */
  private final transient Supplier<JsonFault> fault;

  JsonException(String message) {
    this(() -> JsonFault.nowhere(message));
  }

  JsonException(Supplier<JsonFault> fault) {
    this.fault = fault;
  }

  @Override
  public String getMessage() {
    return fault.get().message(true);
  }

  /** The message with a column alone, for text that is one line of a file. */
  public String messageWithinLine() {
    return fault.get().message(false);
  }
}
