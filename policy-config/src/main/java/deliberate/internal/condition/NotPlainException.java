package deliberate.internal.condition;

import org.jspecify.annotations.Nullable;

/** The expression, or this evaluation of it, is one for the CEL library. */
final class NotPlainException extends Exception {
  NotPlainException() {
    super(null, null, false, false);
  }

  static void unless(boolean plain) throws NotPlainException {
    if (!plain) {
      throw new NotPlainException();
    }
  }

  static <T> T present(@Nullable T value) throws NotPlainException {
    if (value == null) {
      throw new NotPlainException();
    }
    return value;
  }
}
