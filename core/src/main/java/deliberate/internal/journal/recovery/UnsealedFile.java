package deliberate.internal.journal.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.journal.format.Seal;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a dead writer left in a run file. */
final class UnsealedFile {
  private final Set<@Nullable Object> decisionIds = new HashSet<>();
  private long lines;
  private long forks;
  private boolean sealed;
  private byte[] lastLine = new byte[0];
  private byte[] tornTail = new byte[0];

  private UnsealedFile() {}

  static UnsealedFile read(Path path) throws IOException {
    UnsealedFile left = new UnsealedFile();
    try (InputStream in = new BufferedInputStream(new FileInputStream(path.toFile()))) {
      ByteArrayOutputStream line = new ByteArrayOutputStream();
      byte[] block = new byte[1 << 16];
      for (int size; (size = in.read(block)) > 0; ) {
        int start = 0;
        for (int at = 0; at < size; at++) {
          if (block[at] == '\n') {
            line.write(block, start, at - start);
            left.add(line.toByteArray());
            line.reset();
            start = at + 1;
          }
        }
        line.write(block, start, size - start);
      }
      left.tornTail = line.toByteArray();
    }
    return left;
  }

  private void add(byte[] line) {
    lines++;
    lastLine = line;
    try {
      Map<String, @Nullable Object> record = Json.parseObject(new String(line, UTF_8));
      decisionIds.add(record.get("decision_id"));
      sealed = Seal.TYPE.equals(record.get("decision_type"));
      forks += sealed || record.containsKey("actor") ? 0 : 1;
    } catch (JsonException damaged) {
      // It stays where it is, for validation to find; its intent is written again.
      sealed = false;
    }
  }

  Set<@Nullable Object> decisionIds() {
    return decisionIds;
  }

  long lines() {
    return lines;
  }

  long forks() {
    return forks;
  }

  boolean sealed() {
    return sealed;
  }

  byte[] lastLine() {
    return lastLine;
  }

  byte[] tornTail() {
    return tornTail;
  }
}
