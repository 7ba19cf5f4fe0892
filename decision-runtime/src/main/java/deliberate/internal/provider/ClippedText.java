package deliberate.internal.provider;

/** Cuts a model's or a server's text short, between whole characters. */
public final class ClippedText {
  private ClippedText() {}

  public static String of(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most)) + "…";
  }
}
