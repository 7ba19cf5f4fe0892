package deliberate.internal.journal;

import deliberate.internal.file.OwnerOnlyFiles;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** A finished run's file, and the other files that hold its data. */
public record SealedRunFile(Path file) {
  public void delete() throws IOException {
    deleteTornLines();
    RunChangeList.apply(
        file,
        () -> {
          Files.deleteIfExists(file.resolveSibling(id() + ".html"));
          Files.delete(file);
        });
  }

  /** Whenever this is cut short, the file has all of its old lines or all of the new. */
  public void replace(List<byte[]> lines) throws IOException {
    deleteTornLines();
    Path draft = file.resolveSibling("." + id() + "." + ProcessHandle.current().pid() + ".draft");
    RunChangeList.apply(
        file,
        () -> {
          Files.deleteIfExists(file.resolveSibling(id() + ".html"));
          Files.deleteIfExists(draft);
          try (var out = new FileOutputStream(OwnerOnlyFiles.createFile(draft).toFile())) {
            var buffered = new BufferedOutputStream(out);
            for (byte[] line : lines) {
              buffered.write(line);
              buffered.write('\n');
            }
            buffered.flush();
            out.getFD().sync();
          }
          Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        });
  }

  /** What recovery cut from the run's end. */
  private void deleteTornLines() throws IOException {
    Path torn = file.resolveSibling("").resolveSibling("torn");
    if (Files.isDirectory(torn)) {
      try (DirectoryStream<Path> tails = Files.newDirectoryStream(torn)) {
        for (Path tail : tails) {
          if (String.valueOf(tail.getFileName()).startsWith(id() + ".")) {
            Files.delete(tail);
          }
        }
      }
    }
  }

  private String id() {
    return String.valueOf(file.getFileName()).replaceFirst("\\.jsonl$", "");
  }
}
