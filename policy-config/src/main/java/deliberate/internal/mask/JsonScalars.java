package deliberate.internal.mask;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Rewrites the strings and numbers of JSON where they stand, and leaves every other character as it
 * is. It never fails, since results hold JSON inside prose, several values in a row, or only the
 * start of one. What is not JSON is rewritten as prose.
 */
final class JsonScalars {
  private static final String PUNCTUATION = "{}[]:,\" \t\r\n";

  /** Gives the same string if there is nothing to change. */
  interface Rewrite {
    String apply(Masker.Place place, String text);
  }

  private final String text;
  private final Masker masker;
  private final Rewrite scalar;
  private final Rewrite prose;
  private final Masker.Place outside;

  /** The place of each open object or array. */
  private final Deque<Masker.Place> open = new ArrayDeque<>();

  private final StringBuilder changed = new StringBuilder();
  private Masker.Place place;
  private int copied;
  private int proseStart;

  JsonScalars(String text, Masker masker, Masker.Place place, Rewrite scalar, Rewrite prose) {
    this.text = text;
    this.masker = masker;
    this.scalar = scalar;
    this.prose = prose;
    this.outside = place;
    this.place = place;
  }

  String rewrite() {
    boolean startsValue = true;
    for (int at = 0; at < text.length(); at++) {
      char next = text.charAt(at);
      int end = !startsValue ? -1 : next == '"' ? endOfString(at) : endOfNumber(at);
      if (end > 0) {
        take(at, end);
        at = end - 1;
      } else if (next == '{' || next == '[') {
        open.push(place);
      } else if (next == '}' || next == ']') {
        place = open.isEmpty() ? outside : open.pop();
      } else if (next == ',') {
        place = open.isEmpty() ? outside : open.element();
      }
      if (!Character.isWhitespace(next)) {
        startsValue = end < 0 && (next == '{' || next == '[' || next == ':' || next == ',');
      }
    }
    endProse(text.length());
    return copied == 0 ? text : changed.append(text, copied, text.length()).toString();
  }

  private void take(int start, int end) {
    boolean quoted = text.charAt(start) == '"';
    String value = quoted ? decode(start, end) : text.substring(start, end);
    endProse(start);
    proseStart = end;
    boolean isName = quoted && after(end) == ':';
    String rewritten = scalar.apply(isName ? Masker.Place.TOP : place, value);
    if (!rewritten.equals(value)) {
      replace(start, end, Json.write(rewritten));
    }
    if (isName) {
      place = masker.inside(open.isEmpty() ? outside : open.element(), value);
    }
  }

  private void endProse(int end) {
    int start = proseStart;
    while (start < end && PUNCTUATION.indexOf(text.charAt(start)) >= 0) {
      start++;
    }
    if (start == end) {
      return;
    }
    String words = text.substring(proseStart, end);
    if (proseStart > 0
        && words
            .replace("true", "")
            .replace("false", "")
            .replace("null", "")
            .chars()
            .allMatch(c -> PUNCTUATION.indexOf(c) >= 0)) {
      return;
    }
    String rewritten = prose.apply(outside, words);
    if (!rewritten.equals(words)) {
      replace(proseStart, end, rewritten);
    }
  }

  private void replace(int start, int end, String with) {
    changed.append(text, copied, start).append(with);
    copied = end;
  }

  /** Past the string that starts here, if it stands as JSON's strings do; otherwise -1. */
  private int endOfString(int start) {
    for (int at = start + 1; at < text.length(); at++) {
      char next = text.charAt(at);
      if (next == '\\') {
        at++;
      } else if (next == '"') {
        char follows = after(at + 1);
        boolean isWholeText = follows == 0 && text.substring(0, start).isBlank();
        return isWholeText || (!open.isEmpty() && ":,]}\0".indexOf(follows) >= 0) ? at + 1 : -1;
      }
    }
    return -1;
  }

  private int endOfNumber(int start) {
    char first = text.charAt(start);
    if (open.isEmpty() || (first != '-' && !Character.isDigit(first))) {
      return -1;
    }
    int end = start + 1;
    while (end < text.length() && "0123456789.eE+-".indexOf(text.charAt(end)) >= 0) {
      end++;
    }
    return ",]}".indexOf(after(end)) >= 0 ? end : -1;
  }

  /** The next character that is not white space, or 0 at the end. */
  private char after(int from) {
    for (int at = from; at < text.length(); at++) {
      if (!Character.isWhitespace(text.charAt(at))) {
        return text.charAt(at);
      }
    }
    return 0;
  }

  private String decode(int start, int end) {
    String raw = text.substring(start + 1, end - 1);
    try {
      return raw.indexOf('\\') < 0 ? raw : String.valueOf(Json.parse(text.substring(start, end)));
    } catch (JsonException notJson) {
      return raw;
    }
  }
}
