package deliberate.internal.detect;

import java.util.Arrays;

/**
 * A text as a person would read it. JSON, URL and HTML escapes are decoded, every kind of digit,
 * space and dash is its ASCII one, and invisible characters are gone.
 */
final class DecodedText {
  private static final char INVISIBLE = '\u200b';

  private final String written;
  private final char[] chars;
  private int length;

  // From each of these positions on, the written text is ahead by the shift of the same index.
  private int[] positions = new int[0];
  private int[] shifts = new int[0];
  private int shiftCount;

  DecodedText(String written) {
    this.written = written;
    this.chars = written.toCharArray();
    int at = 0;
    while (at < chars.length) {
      char c = chars[at];
      if (c < 128 && c != '\\' && c != '%' && c != '&') {
        chars[length++] = c;
        at++;
      } else {
        at = decode(at);
      }
    }
  }

  int length() {
    return length;
  }

  /** The character, or 0 outside the text. */
  char at(int position) {
    return position >= 0 && position < length ? chars[position] : '\0';
  }

  boolean isDigit(int position) {
    char c = at(position);
    return c >= '0' && c <= '9';
  }

  /** ASCII letters only: Chinese and Japanese put no space between a word and a number. */
  boolean isLetter(int position) {
    int lower = at(position) | 0x20;
    return lower >= 'a' && lower <= 'z';
  }

  boolean isAlphanumeric(int position) {
    return isDigit(position) || isLetter(position);
  }

  int digitsEnd(int start) {
    int end = start;
    while (isDigit(end)) {
      end++;
    }
    return end;
  }

  /** Whether the character joins what is on both sides of it into one id, date or decimal. */
  boolean joins(int position) {
    char c = at(position);
    return ((c == '-' || c == '_') && isAlphanumeric(position - 1) && isAlphanumeric(position + 1))
        || (c == '.' && isDigit(position - 1) && isDigit(position + 1));
  }

  String slice(int start, int end) {
    return new String(chars, start, end - start);
  }

  /** Where this position is in the text as it was written. */
  int writtenPosition(int position) {
    int index = Arrays.binarySearch(positions, 0, shiftCount, position);
    int last = index >= 0 ? index : -index - 2;
    return last < 0 ? position : position + shifts[last];
  }

  /** Decodes what starts at {@code at}, and returns where it ends. */
  private int decode(int at) {
    char c = chars[at];
    return switch (c) {
      case '\\' -> jsonEscape(at);
      case '%' -> urlEscape(at);
      case '&' -> htmlEscape(at);
      default -> append(c, at + 1);
    };
  }

  /** JSON inside a JSON string doubles its backslashes, so any number of them counts as one. */
  private int jsonEscape(int start) {
    int at = start;
    while (at < chars.length && chars[at] == '\\') {
      at++;
    }
    int known = at < chars.length ? "nrtbf\"/".indexOf(chars[at]) : -1;
    if (known >= 0) {
      return append("\n\r\t\b\f\"/".charAt(known), at + 1);
    }
    int code = written.startsWith("u", at) ? number(at + 1, at + 5, 16) : -1;
    return code >= 0 ? append((char) code, at + 5) : append('\\', at);
  }

  private int urlEscape(int at) {
    if (written.regionMatches(true, at, "%C2%A0", 0, 6)) {
      return append(' ', at + 6);
    }
    int code = number(at + 1, at + 3, 16);
    boolean sqlWildcard = at(length - 1) == '\'' && number(at + 1, at + 3, 10) >= 0;
    return code < 0 || code >= 128 || Character.isLetterOrDigit(code) || sqlWildcard
        ? append('%', at + 1)
        : append((char) code, at + 3);
  }

  private int htmlEscape(int at) {
    if (written.startsWith("&nbsp;", at)) {
      return append(' ', at + 6);
    }
    if (written.startsWith("&#", at)) {
      boolean hex = written.regionMatches(true, at + 2, "x", 0, 1);
      int digits = at + (hex ? 3 : 2);
      for (int end = digits + 1; end <= digits + 4 && end < chars.length; end++) {
        int code = chars[end] == ';' ? number(digits, end, hex ? 16 : 10) : -1;
        if (code >= 0) {
          return append((char) code, end + 1);
        }
      }
    }
    return append('&', at + 1);
  }

  /** The number written there, or -1. */
  private int number(int start, int end, int radix) {
    int value = 0;
    for (int at = start; at < end; at++) {
      int digit = at < chars.length ? Character.digit(chars[at], radix) : -1;
      if (digit < 0) {
        return -1;
      }
      value = value * radix + digit;
    }
    return value;
  }

  private int append(char c, int writtenEnd) {
    char plain = c < 128 ? c : plain(c);
    if (plain != INVISIBLE) {
      chars[length++] = plain;
    }
    int shift = writtenEnd - length;
    if (shift != (shiftCount == 0 ? 0 : shifts[shiftCount - 1])) {
      if (shiftCount > 0 && positions[shiftCount - 1] == length) {
        shiftCount--;
      } else if (shiftCount == shifts.length) {
        positions = Arrays.copyOf(positions, 2 * shiftCount + 8);
        shifts = Arrays.copyOf(shifts, positions.length);
      }
      positions[shiftCount] = length;
      shifts[shiftCount++] = shift;
    }
    return writtenEnd;
  }

  private static char plain(char c) {
    if (c >= '\uff01' && c <= '\uff5e') {
      return (char) (c - '\uff01' + '!'); // full-width ASCII
    }
    return switch (Character.getType(c)) {
      case Character.DECIMAL_DIGIT_NUMBER -> (char) ('0' + Character.digit(c, 10));
      case Character.SPACE_SEPARATOR -> ' ';
      case Character.DASH_PUNCTUATION -> c == '\u2014' ? c : '-'; // the em dash joins nothing
      case Character.FORMAT -> INVISIBLE;
      default -> c == '\u2212' ? '-' : c;
    };
  }
}
