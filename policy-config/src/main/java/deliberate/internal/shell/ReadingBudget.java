package deliberate.internal.shell;

/** Bounds one reading's work, however often variables and wrappers repeat its text. */
final class ReadingBudget {
  private long remaining;

  /** Thrown when a reading passes a limit. */
  static final class Exceeded extends RuntimeException {
    Exceeded(String limit) {
      super(limit, null, false, false);
    }
  }

  ReadingBudget(long length) {
    if (length > ShellReader.MAX_LENGTH) {
      throw new Exceeded("it is longer than " + ShellReader.MAX_LENGTH + " characters");
    }
    remaining = 16_384 + 32 * length;
  }

  void spend(long characters) {
    remaining -= characters;
    if (remaining < 0) {
      throw new Exceeded("it expands to many times its length");
    }
  }

  static int deeper(int depth) {
    if (depth >= ShellReader.MAX_DEPTH) {
      throw new Exceeded("it is nested more than " + ShellReader.MAX_DEPTH + " deep");
    }
    return depth + 1;
  }
}
