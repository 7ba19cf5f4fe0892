package deliberate.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;

/** A line of JSON as UTF-8, put together from parts that need not be encoded again. */
public final class JsonLine {
  /** For each ASCII character that JSON escapes, the letter after the backslash. */
  private static final byte[] ESCAPES = new byte[128];

  static {
    Arrays.fill(ESCAPES, 0, ' ', (byte) 'u');
    for (int i = 0; i < 7; i++) {
      ESCAPES["\b\t\n\f\r\"\\".charAt(i)] = (byte) "btnfr\"\\".charAt(i);
    }
  }

  private byte[] bytes;
  private int size;

  public JsonLine(int capacity) {
    bytes = new byte[capacity];
  }

  public static JsonLine of(String text) {
    return new JsonLine(0).add(text);
  }

  public JsonLine add(String text) {
    return add(text.getBytes(UTF_8));
  }

  public JsonLine add(byte[] part) {
    return add(part, part.length);
  }

  public JsonLine add(JsonLine part) {
    return add(part.bytes, part.size);
  }

  /** Adds the first {@code length} of these. */
  public JsonLine add(byte[] part, int length) {
    makeRoom(length);
    System.arraycopy(part, 0, bytes, size, length);
    size += length;
    return this;
  }

  public JsonLine add(char ascii) {
    makeRoom(1);
    bytes[size++] = (byte) ascii;
    return this;
  }

  /** Adds text that is known to be ASCII: punctuation, or a name, id or number of our own. */
  public JsonLine ascii(String text) {
    makeRoom(text.length());
    copy(text, 0, text.length());
    return this;
  }

  /** Adds a member's name. Parsers refuse half a surrogate pair there, so it becomes a "?". */
  JsonLine name(String name) {
    int start = size;
    quote(name);
    if (size - start > name.length() + 2) {
      size = start;
      quote(new String(name.getBytes(UTF_8), UTF_8));
    }
    return add(':');
  }

  /** Adds the text as a JSON string. */
  public JsonLine quote(String text) {
    makeRoom(text.length() + 2);
    bytes[size++] = '"';
    for (int at = copyPlain(text, 0); at < text.length(); at = copyPlain(text, at)) {
      at = encode(text, at);
      makeRoom(text.length() - at + 1);
    }
    bytes[size++] = '"';
    return this;
  }

  /** The line is the first {@link #size} of these. */
  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public void cutTo(int shorter) {
    size = shorter;
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }

  /** Copies the characters that are their own byte, and returns the place of the next. */
  private int copyPlain(String text, int from) {
    int at = from;
    for (int end = text.length(); at < end; at++) {
      char c = text.charAt(at);
      if (c >= ESCAPES.length || ESCAPES[c] != 0) {
        break;
      }
    }
    copy(text, from, at);
    return at;
  }

  @SuppressWarnings("deprecation") // it is exact for ASCII, and the only copy with no array between
  private void copy(String ascii, int from, int to) {
    ascii.getBytes(from, to, bytes, size);
    size += to - from;
  }

  /** Adds one escape or a run of text beyond ASCII, and returns the place after it. */
  private int encode(String text, int from) {
    char c = text.charAt(from);
    if (c < 128 && ESCAPES[c] != 'u') {
      add('\\').add((char) ESCAPES[c]);
      return from + 1;
    }
    int end = from;
    while (end < text.length() && hasLongForm(text.codePointAt(end))) {
      end = text.offsetByCodePoints(end, 1);
    }
    add(
        end > from
            ? text.substring(from, end)
            : "\\u" + HexFormat.of().withUpperCase().toHexDigits(c));
    return Math.max(end, from + 1);
  }

  /** Half a surrogate pair has no UTF-8, and as a question mark it would equal other text. */
  private static boolean hasLongForm(int codePoint) {
    return codePoint >= 128 && Character.getType(codePoint) != Character.SURROGATE;
  }

  private void makeRoom(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), bytes.length / 2 * 3 + 64));
    }
  }
}
