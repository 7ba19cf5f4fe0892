package deliberate.internal.cli.runs;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.cli.command.CommandException;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.merkle.Checkpoint;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A checkpoint as an auditor kept it: the note, its {@code --json} form, or an event with it. */
final class CheckpointFile {
  private CheckpointFile() {}

  static Checkpoint read(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw CommandException.badInput(file + " is a folder; name the checkpoint's file");
    }
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes(4 * Checkpoint.MAX_CHARS);
    }
    // Windows PowerShell saves a command's output in UTF-16.
    boolean isWide = bytes.length > 1 && bytes[0] + bytes[1] == (byte) 0xff + (byte) 0xfe;
    String text = new String(bytes, isWide ? UTF_16 : UTF_8).replace("\uFEFF", "");
    String bare = text.strip();
    try {
      return Checkpoint.parse(bare.startsWith("{") ? noteOf(Json.parseObject(text)) : bare);
    } catch (JsonException | IllegalArgumentException e) {
      throw CommandException.badInput(
          "%s is not a checkpoint: %s. Give what `deliberate checkpoint` printed, or one checkpoint.made event"
              .formatted(file, e.getMessage()));
    }
  }

  private static String noteOf(Map<?, ?> json) {
    return json.get("data") instanceof Map<?, ?> data
        ? noteOf(data)
        : String.valueOf(json.get("checkpoint"));
  }
}
