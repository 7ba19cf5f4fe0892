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

  /**
   * Sets up the detectors' classes while there is memory. Every record and warning needs them, and
   * the JVM never tries again if a full heap gets in the way.
   */
  public void setUp() {
    begin().text("key=value, 4111 1111 1111 1111, 123 456 789, name@example.org");
  }

  /** Starts on one record or message. */
  public Redaction begin() {
    return new Redaction(keys, config.patterns(), personal);
  }
}
