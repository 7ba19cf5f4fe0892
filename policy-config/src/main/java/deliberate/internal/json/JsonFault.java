package deliberate.internal.json;

/**
 * What is wrong with some JSON, and where.
 *
 * @param offset in {@code text}; negative if the fault has no one place
 * @param detail what was found and how to mend it, or empty
 */
record JsonFault(String problem, String text, int offset, String detail) {
  static JsonFault nowhere(String problem) {
    return new JsonFault(problem, "", -1, "");
  }

  /** Lines and columns count from 1, as an editor's do. */
  String message(boolean withLine) {
    if (offset < 0) {
      return problem;
    }
    int line = 1;
    int lineStart = 0;
    for (int i = 0; withLine && i < offset; i++) {
      if (text.charAt(i) == '\n' || (text.charAt(i) == '\r' && !text.startsWith("\n", i + 1))) {
        line++;
        lineStart = i + 1;
      }
    }
    return problem
        + (withLine ? " at line " + line + ", column " : " at column ")
        + (text.codePointCount(lineStart, offset) + 1)
        + (detail.isEmpty() ? "" : ": " + detail);
  }
}
