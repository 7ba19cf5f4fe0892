package deliberate.internal.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The lines of every run in a folder, oldest run first, read with none of the product's code. */
public record Records(List<Path> files, List<JsonNode> lines) {
  public static Records in(Path dir) {
    File[] found = dir.resolve("runs").toFile().listFiles();
    List<Path> files =
        found == null ? List.of() : Arrays.stream(found).sorted().map(File::toPath).toList();
    List<JsonNode> lines = new ArrayList<>();
    try {
      for (Path file : files) {
        Files.readAllLines(file).forEach(line -> lines.add(ScriptedModel.parse(line)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Records(files, lines);
  }

  /** The lines that name a tool. */
  public List<JsonNode> forks() {
    return lines.stream().filter(line -> line.path("chosen").has("tool")).toList();
  }

  public List<JsonNode> forksOf(String task) {
    return forks().stream().filter(fork -> fork.path("task").asText().equals(task)).toList();
  }

  public List<JsonNode> seals() {
    return lines.stream()
        .filter(line -> line.path("decision_type").asText().equals("run_end"))
        .toList();
  }

  /** For each line, the values at these JSON pointers joined by spaces; a missing one is "-". */
  public static List<String> show(List<JsonNode> lines, String... pointers) {
    List<String> shown = new ArrayList<>();
    for (JsonNode line : lines) {
      List<String> values = new ArrayList<>();
      for (String pointer : pointers) {
        JsonNode value = line.at(pointer);
        values.add(value.isContainerNode() ? value.toString() : value.asText("-"));
      }
      shown.add(String.join(" ", values));
    }
    return shown;
  }
}
