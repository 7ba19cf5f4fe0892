package deliberate.internal.shell;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A position in a text. */
class Cursor {
  final String text;
  int at;

  Cursor(String text) {
    this.text = text;
  }

  char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
  }

  boolean more() {
    return at < text.length();
  }

  boolean isAtOneOf(String characters) {
    return more() && characters.indexOf(text.charAt(at)) >= 0;
  }

  boolean take(String expected) {
    boolean found = text.startsWith(expected, at);
    at += found ? expected.length() : 0;
    return found;
  }

  @Nullable MatchResult take(Pattern pattern) {
    MatchResult found = see(pattern);
    at = found == null ? at : found.end();
    return found;
  }

  /** What the pattern matches from here, without moving. */
  @Nullable MatchResult see(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(Math.min(at, text.length()), text.length());
    return matcher.lookingAt() ? matcher : null;
  }

  /** Reads to the end of the line, and past it. */
  String line() {
    int end = text.indexOf('\n', at);
    String line = text.substring(at, end < 0 ? text.length() : end);
    at += line.length() + (end < 0 ? 0 : 1);
    return line.endsWith("\r") ? line.substring(0, line.length() - 1) : line;
  }
}
