package deliberate.internal.cli.proxy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** A stream's lines as bytes, each with its line end, in bounded memory. */
final class BoundedLineReader {
  private final InputStream in;
  private final int limit;
  private final byte[] buffer = new byte[8192];
  private int at;
  private int end;
  private boolean cut;

  BoundedLineReader(InputStream in, int limit) {
    this.in = in;
    this.limit = limit;
  }

  /** Null at the end. A line past the limit comes in pieces, the first longer than the limit. */
  byte @Nullable [] next() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    cut = false;
    while (copySome(line)) {
      if (line.size() > limit) {
        cut = true;
        break;
      }
    }
    return line.size() == 0 ? null : line.toByteArray();
  }

  /** Copies what {@link #next} left of its line. */
  void copyRest(OutputStream out) throws IOException {
    while (cut) {
      cut = copySome(out);
    }
  }

  /** Says whether the line goes on. */
  private boolean copySome(OutputStream out) throws IOException {
    if (at == end) {
      at = 0;
      end = Math.max(0, in.read(buffer));
    }
    int from = at;
    boolean goesOn = at < end;
    while (goesOn && at < end) {
      goesOn = buffer[at++] != '\n';
    }
    out.write(buffer, from, at - from);
    return goesOn;
  }
}
