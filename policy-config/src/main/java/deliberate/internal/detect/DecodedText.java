package deliberate.internal.detect;

/**
 * A text as a person would read it. JSON, URL and HTML escapes are decoded, every kind of digit,
 * space and dash is its ASCII one, and invisible characters are gone. It is decoded as it is read,
 * and only the last {@link #WINDOW} characters are kept, so a long text needs no copy.
 */
final class DecodedText {
  /** What {@link #at} gives after the last character. */
  static final char END = '\uffff';

  /** More than twice what any detector reads around the place that the scanner is at. */
  private static final int WINDOW = 4_096;

  private static final int BATCH = 512;
  private static final int LONGEST_NUMBER = 32;
  private static final char INVISIBLE = '\u200b';

  private final String written;
  private final char[] chars;
  private final int[] writtenPositions;
  private final int mask;
  private int read;
  private int decoded;

  DecodedText(String written) {
    this.written = written;
    int size = 2 * Integer.highestOneBit(Math.min(written.length() | 1, WINDOW / 2));
    this.chars = new char[size];
    this.writtenPositions = new int[size];
    this.mask = size - 1;
  }

  /** The character; a line end before the text. */
  char at(int position) {
    if (position >= decoded) {
      decodePast(position);
      return position < decoded ? chars[position & mask] : END;
    }
    return position < 0 ? '\n' : chars[position & mask];
  }

  /** The next digit or at sign from {@code from} on, or -1. */
  int nextDigitOrAtSign(int from) {
    int at = from;
    while (at(at) != END) {
      for (; at < decoded; at++) {
        char c = chars[at & mask];
        if ((c >= '0' && c <= '9') || c == '@') {
          return at;
        }
      }
    }
    return -1;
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

  /** The end of the digits, or a place within them if they are too many to be anything. */
  int digitsEnd(int start) {
    int end = start;
    while (end - start < LONGEST_NUMBER && isDigit(end)) {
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
    StringBuilder slice = new StringBuilder(end - start);
    for (int position = start; position < end; position++) {
      slice.append(at(position));
    }
    return slice.toString();
  }

  /** Where this position is in the text as it was written. */
  int writtenPosition(int position) {
    return at(position) == END ? written.length() : writtenPositions[position & mask];
  }

  private void decodePast(int position) {
    while (read < written.length() && decoded <= position + BATCH) {
      copyPlain(position + BATCH - decoded);
      char c = written.charAt(read);
      writtenPositions[decoded & mask] = read;
      read =
          switch (c) {
            case '\\' -> jsonEscape(read);
            case '%' -> urlEscape(read);
            case '&' -> htmlEscape(read);
            default -> append(c, read + 1);
          };
    }
  }

  /** Copies what needs no decoding, which is nearly all, and leaves at least one character. */
  private void copyPlain(int most) {
    int from = read;
    int to = decoded & mask;
    int count = Math.min(Math.min(most, written.length() - 1 - from), chars.length - to);
    int copied = 0;
    for (; copied < count; copied++) {
      char c = written.charAt(from + copied);
      if (c >= 128 || c == '\\' || c == '%' || c == '&') {
        break;
      }
      chars[to + copied] = c;
      writtenPositions[to + copied] = from + copied;
    }
    read += copied;
    decoded += copied;
  }

  /** JSON inside a JSON string doubles its backslashes, so any number of them counts as one. */
  private int jsonEscape(int start) {
    int at = start;
    while (at < written.length() && written.charAt(at) == '\\') {
      at++;
    }
    int known = at < written.length() ? "nrtbf\"/".indexOf(written.charAt(at)) : -1;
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
    boolean sqlWildcard = at(decoded - 1) == '\'' && number(at + 1, at + 3, 10) >= 0;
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
      for (int end = digits + 1; end <= digits + 4 && end < written.length(); end++) {
        int code = written.charAt(end) == ';' ? number(digits, end, hex ? 16 : 10) : -1;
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
      int digit = at < written.length() ? Character.digit(written.charAt(at), radix) : -1;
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
      chars[decoded++ & mask] = plain;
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
      case Character.UNASSIGNED -> '\ufffd'; // so that END is no character of the text
      default -> c == '\u2212' ? '-' : c;
    };
  }
}
