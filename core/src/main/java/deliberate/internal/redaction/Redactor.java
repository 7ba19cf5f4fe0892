package deliberate.internal.redaction;

import deliberate.internal.config.RedactConfig;
import deliberate.internal.detect.SecretKeys;

/** The built-in and configured kinds of secret. Safe for many threads. */
public final class Redactor {
  private final RedactConfig config;
  private final SecretKeys keys;
  private final PersonalData personal;

  public Redactor(RedactConfig config) {
    this.config = config;
    this.personal = new PersonalData(config.kinds());
    this.keys = new SecretKeys(config.keys());
  }

  /** Starts on one record or message. */
  public Redaction begin() {
    return new Redaction(keys, config.patterns(), personal);
  }
}
