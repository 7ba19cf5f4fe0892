package deliberate.internal.notice;

import deliberate.internal.redaction.Redactor;
import java.util.function.Consumer;

/** Warnings from the store and from background work, whose text may quote a secret. */
public record RedactedWarnings(Notices notices, Redactor redactor) implements Consumer<String> {
  @Override
  public void accept(String message) {
    notices.warnOnce(message, redactor.begin().text(message));
  }
}
