package deliberate.internal.postgres;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;

/** A run's lines as the bytes of its file, fetched a page at a time. */
final class ShippedRunStream extends InputStream {
  private static final int PAGE_LINES = 500;

  private final Database database;
  private final String runId;
  private ByteArrayInputStream page = new ByteArrayInputStream(new byte[0]);
  private long linesRead;
  private boolean last;

  ShippedRunStream(Database database, String runId) {
    this.database = database;
    this.runId = runId;
  }

  @Override
  public int read() {
    return fill() ? page.read() : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    return length == 0 ? 0 : fill() ? page.read(into, offset, length) : -1;
  }

  /** Returns whether there is more to read. */
  boolean fill() {
    if (page.available() == 0 && !last) {
      String sql =
          "SELECT line FROM deliberate_lines WHERE run_id = ? AND seq > ? ORDER BY seq LIMIT ?";
      var lines = database.query(sql, row -> row.getBytes(1), runId, linesRead, PAGE_LINES);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      for (byte[] line : lines) {
        bytes.writeBytes(line);
        bytes.write('\n');
      }
      page = new ByteArrayInputStream(bytes.toByteArray());
      linesRead += lines.size();
      last = lines.size() < PAGE_LINES;
    }
    return page.available() > 0;
  }
}
