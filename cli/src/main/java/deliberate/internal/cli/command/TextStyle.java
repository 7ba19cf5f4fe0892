package deliberate.internal.cli.command;

import deliberate.internal.text.Tone;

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

  public static TextStyle of(Tone tone) {
    return switch (tone) {
      case STOPPED -> BAD;
      case HELD, FAILED, UNKNOWN -> WARNING;
      case FINE -> GOOD;
    };
  }
}
