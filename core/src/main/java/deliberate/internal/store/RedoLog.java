package deliberate.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.json.Json;
import deliberate.internal.store.Transaction.Change;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The lock file of the documents that have a file each. It is empty but for a change to several
 * documents that is being made: one line, which is committed once its line end is written.
 */
final class RedoLog extends LockFile {
  RedoLog(Path path) throws IOException {
    super(path);
  }

  /** What an earlier writer committed and may not have finished. */
  Map<String, Change> committed() throws IOException {
    byte[] bytes = new byte[Math.toIntExact(file.length())];
    file.seek(0);
    file.readFully(bytes);
    String line = new String(bytes, UTF_8);
    Map<String, Change> changes = new LinkedHashMap<>();
    if (line.endsWith("\n") && line.indexOf('\0') < 0) {
      for (StoredFields entry : StoredFields.parse(path.toString(), line).objects("changes")) {
        Long until = entry.optional("keep_until", Long.class);
        Instant keepUntil = until == null ? null : Instant.ofEpochMilli(until);
        changes.put(entry.text("key"), new Change(entry.optionalText("value"), keepUntil));
      }
    }
    return changes;
  }

  void commit(Map<String, Change> changes, boolean force) throws IOException {
    List<Map<String, Object>> entries = new ArrayList<>();
    changes.forEach(
        (key, change) -> {
          Long until = change.keepUntil() == null ? null : change.keepUntil().toEpochMilli();
          entries.add(Json.object("key", key, "value", change.value(), "keep_until", until));
        });
    file.write((StoredFields.begin().field("changes", entries).end() + "\n").getBytes(UTF_8));
    force(force);
  }

  void clear(boolean force) throws IOException {
    file.setLength(0);
    force(force);
  }

  private void force(boolean force) throws IOException {
    if (force) {
      file.getFD().sync();
    }
  }
}
