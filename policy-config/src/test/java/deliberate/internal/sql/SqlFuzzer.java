package deliberate.internal.sql;

import java.nio.charset.StandardCharsets;

/** Jazzer's target: no text makes the reader throw or hang, or hides a statement before it. */
public final class SqlFuzzer {
  private SqlFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) {
    String text = new String(data, StandardCharsets.UTF_8);
    SqlReader.read(text);
    if (SqlReader.kind("DROP TABLE t;" + text) != SqlKind.DESTRUCTIVE) {
      throw new AssertionError("later text hid a DROP");
    }
  }
}
