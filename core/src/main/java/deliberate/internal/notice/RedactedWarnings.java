package deliberate.internal.notice;

import deliberate.internal.redaction.Redactor;
import java.util.function.Consumer;

/** Warnings whose text may quote a secret. Each is given once. */
public record RedactedWarnings(Notices notices, Redactor redactor) implements Consumer<String> {
  @Override
  public void accept(String message) {
    once(message, message);
  }

  public void once(String topic, String message) {
    notices.warnOnce(topic, redactor.begin().text(message));
  }
}
