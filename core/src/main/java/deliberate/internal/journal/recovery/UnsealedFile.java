package deliberate.internal.journal.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.WholeLines;
import deliberate.internal.journal.format.Seal;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a dead writer left in a run file. */
final class UnsealedFile {
  final Set<@Nullable Object> decisionIds = new HashSet<>();
  long lines;
  long forks;
  boolean sealed;
  byte[] lastLine = new byte[0];

  /** Where its last whole line ends. */
  long wholeBytes;

  UnsealedFile(Path path) throws IOException {
    List<byte[]> batch;
    do {
      batch = WholeLines.read(path.toFile(), wholeBytes, 1 << 20);
      batch.forEach(this::add);
    } while (!batch.isEmpty());
  }

  private void add(byte[] line) {
    wholeBytes += line.length + 1;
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
}
