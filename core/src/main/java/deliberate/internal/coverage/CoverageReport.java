package deliberate.internal.coverage;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the agent found in a program when that last started. It is there even if no call was
 * recorded, which is just when it is needed.
 *
 * @param hooked framework versions by name
 * @param gaps what is not guarded, and for each what to do about it
 */
public record CoverageReport(String program, Map<String, String> hooked, Map<String, String> gaps) {

  static Path folder(Path dir) {
    return dir.resolve("coverage");
  }

  /** The reports in a data folder that were written after this time. */
  public static List<CoverageReport> since(Path dir, Instant oldest) throws IOException {
    Map<Path, CoverageReport> reports = new TreeMap<>();
    if (Files.isDirectory(folder(dir))) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder(dir), "*.json")) {
        for (Path file : files) {
          if (Files.getLastModifiedTime(file).toInstant().isAfter(oldest)) {
            reports.put(file, read(file));
          }
        }
      }
    }
    return new ArrayList<>(reports.values());
  }

  String json() {
    return Json.write(Json.object("program", program, "hooked", hooked, "gaps", gaps));
  }

  private static CoverageReport read(Path file) throws IOException {
    try {
      Object json = Json.parse(Files.readAllBytes(file));
      String program = String.valueOf(Json.at(json, "program"));
      return new CoverageReport(
          program, texts(Json.at(json, "hooked")), texts(Json.at(json, "gaps")));
    } catch (JsonException e) {
      String fix = "delete it; the application writes it again when it starts";
      return new CoverageReport(file.toString(), Map.of(), Map.of("it is not valid JSON", fix));
    }
  }

  private static Map<String, String> texts(@Nullable Object json) {
    Map<String, String> texts = new TreeMap<>();
    Objects.requireNonNullElse(Json.asObject(json), Map.<String, Object>of())
        .forEach((key, value) -> texts.put(key, String.valueOf(value)));
    return texts;
  }
}
