package deliberate.internal.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The start of one revision in a {@link Segment}. Its value follows it.
 *
 * @param previous where the record before it in the same chain starts, or 0
 * @param keepUntil in epoch milliseconds; 0 to keep it for good
 * @param valueLength in bytes; -1 for a deletion
 * @param endsCommit whether it is the last of the records that count together or not at all
 */
record SegmentRecord(
    long offset,
    long previous,
    long keepUntil,
    int valueLength,
    int valueChecksum,
    boolean endsCommit,
    String key) {
  private static final int FIXED = 4 + 8 + 8 + 4 + 4 + 1 + 1;
  private static final int LONGEST_KEY = 255;

  /** Null if no whole record starts there. */
  static @Nullable SegmentRecord read(RandomAccessFile file, long offset) throws IOException {
    byte[] bytes = new byte[FIXED + LONGEST_KEY];
    file.seek(offset);
    int read = file.read(bytes);
    int keyLength = bytes[FIXED - 1] & 0xff;
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (read < FIXED + keyLength || in.getInt() != checksum(bytes, 4, FIXED - 4 + keyLength)) {
      return null;
    }
    return new SegmentRecord(
        offset,
        in.getLong(),
        in.getLong(),
        in.getInt(),
        in.getInt(),
        in.get() == 1,
        new String(bytes, FIXED, keyLength, US_ASCII));
  }

  byte[] toBytes() {
    if (key.length() > LONGEST_KEY) {
      throw new IllegalArgumentException("the key is too long: " + key);
    }
    ByteBuffer out = ByteBuffer.allocate(FIXED + key.length());
    out.putInt(0).putLong(previous).putLong(keepUntil).putInt(valueLength).putInt(valueChecksum);
    out.put((byte) (endsCommit ? 1 : 0)).put((byte) key.length()).put(key.getBytes(US_ASCII));
    return out.putInt(0, checksum(out.array(), 4, out.capacity() - 4)).array();
  }

  /** Null if it is cut short or changed. A deletion's value is empty. */
  byte @Nullable [] readValue(RandomAccessFile file) throws IOException {
    byte[] value = new byte[Math.max(valueLength, 0)];
    try {
      file.seek(valueOffset());
      file.readFully(value);
    } catch (EOFException cutShort) {
      return null;
    }
    return checksum(value, 0, value.length) == valueChecksum ? value : null;
  }

  boolean isDeletion() {
    return valueLength < 0;
  }

  long valueOffset() {
    return offset + FIXED + key.length();
  }

  long end() {
    return valueOffset() + Math.max(valueLength, 0);
  }

  static int checksum(byte[] bytes, int from, int length) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes, from, length);
    return (int) checksum.getValue();
  }
}
