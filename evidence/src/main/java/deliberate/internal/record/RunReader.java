package deliberate.internal.record;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams a run's lines in bounded memory. Large files are parsed and hashed on every core. */
public final class RunReader implements Closeable {
  public static final int MAX_LINE_BYTES = 32 << 20;

  /** Items of a list past this many are checked but not kept. */
  static final int MAX_ITEMS = 1_000;

  private static final int BATCH_BYTES = 1 << 20;
  private static final int BATCH_LINES = 2_048;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

  /** Marks that an editor or a transfer leaves. They change no record. */
  public enum Quirk {
    BYTE_ORDER_MARK("a byte-order mark"),
    CRLF("CRLF line ends"),
    BLANK_LINES("blank lines"),
    NO_FINAL_NEWLINE("no line end after its last record");

    public final String description;

    Quirk(String description) {
      this.description = description;
    }
  }

  private final InputStream in;
  private final boolean full;
  private final Set<Quirk> quirks = EnumSet.noneOf(Quirk.class);
  private final List<RunLine> batch = new ArrayList<>();
  private int taken;
  private byte[] buffer = new byte[32 * 1024];
  private int start;
  private int end;
  private long number;
  private boolean overLimit;

  private RunReader(InputStream in, boolean full) {
    this.in = in;
    this.full = full;
  }

  /** Keeps every field. */
  public static RunReader full(InputStream in) {
    return new RunReader(in, true);
  }

  /** Checks every field, but gives long texts, such as reasoning and arguments, as empty. */
  public static RunReader brief(InputStream in) {
    return new RunReader(in, false);
  }

  /** The next line, or null at the end. */
  public @Nullable RunLine next() throws IOException {
    if (taken == batch.size()) {
      fillBatch();
    }
    return taken < batch.size() ? batch.get(taken++) : null;
  }

  /** The next line's record, passing over lines that hold none; null at the end. */
  public @Nullable ParsedRecord nextRecord() throws IOException {
    RunLine line = next();
    while (line != null && line.entry() == null) {
      line = next();
    }
    return line == null ? null : line.entry();
  }

  /** The lines that are left, read as they are asked for. */
  public Stream<RunLine> lines() {
    return Stream.iterate(nextOrThrow(), Objects::nonNull, previous -> nextOrThrow());
  }

  /** The records of the lines that are left, read as they are asked for. */
  public Stream<ParsedRecord> records() {
    return lines().map(RunLine::entry).filter(Objects::nonNull);
  }

  /** The quirks met so far. */
  public Set<Quirk> quirks() {
    return quirks;
  }

  /** The number of the line past {@link #MAX_LINE_BYTES} at which reading stopped, or 0. */
  public long overlongLine() {
    return overLimit ? number + 1 : 0;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private @Nullable RunLine nextOrThrow() {
    try {
      return next();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void fillBatch() throws IOException {
    batch.clear();
    taken = 0;
    List<RunLine.Unread> lines = new ArrayList<>();
    for (int bytes = 0; bytes < BATCH_BYTES && lines.size() < BATCH_LINES; ) {
      RunLine.Unread line = split();
      if (line == null) {
        for (RunLine.Unread each : lines) {
          batch.add(each.read(full));
        }
        return;
      }
      lines.add(line);
      bytes += line.bytes().length;
    }
    batch.addAll(lines.parallelStream().map(line -> line.read(full)).toList());
  }

  private RunLine.@Nullable Unread split() throws IOException {
    while (!overLimit) {
      int stop = lineEnd();
      if (overLimit || start == end) {
        return null;
      }
      boolean ended = stop < end;
      int from = start;
      start = ended ? stop + 1 : stop;
      if (++number == 1
          && stop >= from + 3
          && Arrays.equals(buffer, from, from + 3, BYTE_ORDER_MARK, 0, 3)) {
        quirks.add(Quirk.BYTE_ORDER_MARK);
        from += 3;
      }
      if (stop > from && buffer[stop - 1] == '\r') {
        quirks.add(Quirk.CRLF);
        stop--;
      }
      if (isBlank(from, stop)) {
        quirks.add(Quirk.BLANK_LINES);
      } else {
        if (!ended) {
          quirks.add(Quirk.NO_FINAL_NEWLINE);
        }
        return new RunLine.Unread(number, Arrays.copyOfRange(buffer, from, stop), ended);
      }
    }
    return null;
  }

  /** Reads on until the buffer holds a whole line; returns where its LF is, else the data's end. */
  private int lineEnd() throws IOException {
    int at = start;
    while (true) {
      at = indexOfNewline(buffer, at, end);
      if (at < end) {
        return at;
      }
      if (end - start > MAX_LINE_BYTES) {
        overLimit = true;
        return end;
      }
      if (start > 0) {
        System.arraycopy(buffer, start, buffer, 0, end - start);
        end -= start;
        at = end;
        start = 0;
      } else if (end == buffer.length) {
        buffer = Arrays.copyOf(buffer, Math.min(2 * end, MAX_LINE_BYTES + 1));
      }
      int read = in.read(buffer, end, buffer.length - end);
      if (read < 0) {
        return end;
      }
      end += read;
    }
  }

  private static int indexOfNewline(byte[] bytes, int from, int to) {
    for (int i = from; i < to; i++) {
      if (bytes[i] == '\n') {
        return i;
      }
    }
    return to;
  }

  private boolean isBlank(int from, int to) {
    for (int i = from; i < to; i++) {
      if (buffer[i] != ' ' && buffer[i] != '\t') {
        return false;
      }
    }
    return true;
  }
}
