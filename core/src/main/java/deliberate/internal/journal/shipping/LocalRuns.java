package deliberate.internal.journal.shipping;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.WholeLines;
import deliberate.internal.journal.shipping.FleetStore.Part;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The run files of a data folder, as shipping reads them. */
record LocalRuns(Path dir) {
  private static final String SUFFIX = ".jsonl";
  private static final int PAGE = 500;

  File file(String runId) {
    return dir.resolve("runs").resolve(runId + SUFFIX).toFile();
  }

  boolean exists() {
    return Files.isDirectory(dir.resolve("runs"));
  }

  /** Hands over all their ids, some hundreds at a time. */
  void forEachPage(UnshippedList.Work work) throws IOException {
    if (!exists()) {
      return;
    }
    List<String> page = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(dir.resolve("runs"))) {
      for (Path file : files) {
        String name = String.valueOf(file.getFileName());
        if (name.endsWith(SUFFIX)) {
          page.add(name.substring(0, name.length() - SUFFIX.length()));
        }
        if (page.size() == PAGE) {
          work.on(page);
          page.clear();
        }
      }
    }
    work.on(page);
  }

  /** About {@code enough} bytes, or null if no whole line follows the offset. */
  @Nullable Part read(String runId, long offset, long enough) throws IOException {
    File file = file(runId);
    List<byte[]> lines = file.length() > offset ? WholeLines.read(file, offset, enough) : List.of();
    return lines.isEmpty()
        ? null
        : new Part(
            runId,
            offset,
            lines,
            "run_end".equals(field(lines.get(lines.size() - 1), "decision_type")));
  }

  static @Nullable Object field(byte[] line, String name) {
    try {
      return Json.parseObject(new String(line, UTF_8)).get(name);
    } catch (JsonException notARecord) {
      return null;
    }
  }
}
