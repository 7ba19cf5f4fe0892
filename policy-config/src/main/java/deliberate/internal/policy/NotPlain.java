package deliberate.internal.policy;

/** The expression, or this evaluation of it, is one for the CEL library. */
final class NotPlain extends Exception {
  private static final long serialVersionUID = 1L;

  NotPlain() {
    super(null, null, false, false);
  }

  static void unless(boolean plain) throws NotPlain {
    if (!plain) {
      throw new NotPlain();
    }
  }
}
