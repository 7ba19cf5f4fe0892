package deliberate.internal.history;

import deliberate.internal.json.JsonLine;
import deliberate.internal.store.StoreException;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.InflaterInputStream;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/**
 * A long event is stored as a mark, its length and an LZ4 block, since a call waits for this and
 * deflate is much slower. The library's "safe" code loads nothing native into the host.
 */
final class EventCompression {
  /** No JSON text starts with one of these marks. Earlier builds wrote the first. */
  private static final byte DEFLATE = 0;

  private static final byte LZ4 = 1;
  private static final int HEADER_BYTES = 1 + Integer.BYTES;

  private EventCompression() {}

  static byte[] compress(JsonLine line) {
    LZ4Compressor lz4 = LZ4Factory.safeInstance().fastCompressor();
    byte[] stored = new byte[HEADER_BYTES + lz4.maxCompressedLength(line.size())];
    ByteBuffer.wrap(stored).put(LZ4).putInt(line.size());
    int length = lz4.compress(line.bytes(), 0, line.size(), stored, HEADER_BYTES);
    return Arrays.copyOf(stored, HEADER_BYTES + length);
  }

  /** What has no mark is returned as it is. */
  static byte[] expand(String key, byte[] stored) {
    try {
      if (stored.length > HEADER_BYTES && stored[0] == LZ4) {
        int length = ByteBuffer.wrap(stored).getInt(1);
        byte[] plain =
            LZ4Factory.safeInstance()
                .safeDecompressor()
                .decompress(stored, HEADER_BYTES, stored.length - HEADER_BYTES, length);
        if (plain.length < length) {
          throw new EOFException();
        }
        return plain;
      } else if (stored.length > 0 && stored[0] == DEFLATE) {
        try (var in = new InflaterInputStream(new ByteArrayInputStream(stored, 1, stored.length))) {
          return in.readAllBytes();
        }
      }
      return stored;
    } catch (IOException | LZ4Exception e) {
      throw new StoreException.Damaged(key, "an event cannot be expanded");
    }
  }
}
