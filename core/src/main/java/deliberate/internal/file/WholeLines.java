package deliberate.internal.file;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/** Reads a file that may still be growing, or whose writer died within a line. */
public final class WholeLines {
  private WholeLines() {}

  /** Reads until it has about {@code enough} bytes. A line that has no end yet is left out. */
  public static List<byte[]> read(File file, long offset, long enough) throws IOException {
    List<byte[]> lines = new ArrayList<>();
    try (InputStream in = new FileInputStream(file)) {
      in.skipNBytes(offset);
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      byte[] chunk = new byte[1 << 13];
      long taken = 0;
      for (int length; taken < enough && (length = in.read(chunk)) > 0; ) {
        int start = 0;
        for (int i = 0; i < length; i++) {
          if (chunk[i] == '\n') {
            line.write(chunk, start, i - start);
            lines.add(line.toByteArray());
            taken += line.size() + 1L;
            line.reset();
            start = i + 1;
          }
        }
        line.write(chunk, start, length - start);
      }
    }
    return lines;
  }
}
