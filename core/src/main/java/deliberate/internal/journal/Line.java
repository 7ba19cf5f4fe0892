package deliberate.internal.journal;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A line as UTF-8, put together from parts that need not be encoded again. */
final class Line {
  private byte[] bytes;
  private int size;

  Line(int capacity) {
    bytes = new byte[capacity];
  }

  static Line of(String text) {
    return new Line(text.length() + Chain.LINK_BYTES).add(text);
  }

  Line add(String text) {
    return add(text.getBytes(StandardCharsets.UTF_8));
  }

  Line add(byte[] part) {
    if (part.length > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, size + part.length + Chain.LINK_BYTES);
    }
    System.arraycopy(part, 0, bytes, size, part.length);
    size += part.length;
    return this;
  }

  /** The line is the first {@link #size} of these. */
  byte[] bytes() {
    return bytes;
  }

  int size() {
    return size;
  }

  void cutTo(int shorter) {
    size = shorter;
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, StandardCharsets.UTF_8);
  }
}
