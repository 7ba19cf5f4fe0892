package deliberate.internal.text;

/** Spells out the characters that would act on a terminal, or hide or reorder text, as escapes. */
public final class VisibleText {
  private VisibleText() {}

  /** For one line: line ends and tabs are spelled out too. */
  public static String line(String text) {
    return escape(text, false);
  }

  /** For a block of text: line ends and tabs stay. */
  public static String block(String text) {
    return escape(text.replace("\r\n", "\n"), true);
  }

  /** One line of at most {@code width} characters, ending in "..." if it was cut. */
  public static String clip(String text, int width) {
    String line = line(text.length() > 2 * width + 2 ? text.substring(0, 2 * width + 2) : text);
    return line.codePointCount(0, line.length()) <= width
        ? line
        : line.substring(0, line.offsetByCodePoints(0, Math.max(0, width - 3))) + "...";
  }

  /** The escapes are JSON's, so compact JSON keeps its meaning. */
  private static String escape(String text, boolean keepLayout) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); ) {
      int c = text.codePointAt(i);
      i += Character.charCount(c);
      if (!isHidden(c) || (keepLayout && (c == '\n' || c == '\t'))) {
        out.appendCodePoint(c);
      } else if (c == '\n' || c == '\t') {
        out.append(c == '\n' ? "\\n" : "\\t");
      } else {
        for (char unit : Character.toChars(c)) {
          out.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
        }
      }
    }
    return out.toString();
  }

  private static boolean isHidden(int c) {
    if (c < 0x7f) {
      return c < ' ';
    }
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          true;
      default -> false;
    };
  }
}
