package deliberate.internal.yaml;

/** A file that cannot be used. The message has one line a problem: where, what, how to fix. */
public final class ConfigException extends RuntimeException {
  public ConfigException(String message) {
    super(message);
  }
}
