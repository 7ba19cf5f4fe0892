package deliberate.internal.cli.command;

/** What a piece of output means, and its colour on a terminal. */
public enum TextStyle {
  STRONG("1"),
  FAINT("2"),
  GOOD("32"),
  WARNING("1;33"),
  BAD("1;31");

  final String code;

  TextStyle(String code) {
    this.code = code;
  }
}
