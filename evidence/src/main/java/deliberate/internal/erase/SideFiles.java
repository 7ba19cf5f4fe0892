package deliberate.internal.erase;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.erasure.ErasedValue;
import deliberate.internal.journal.IntentLog;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files of a data folder, other than runs and the store, that may hold a value. */
public record SideFiles(Path dir, ErasedValue value) {
  /** Saved replay pages, and lines that recovery cut from runs. They prove nothing, and can go. */
  public List<Path> disposable() throws IOException {
    List<Path> files = holding("runs", "*.html");
    files.addAll(holding("torn", "*"));
    return files;
  }

  /** What processes have noted of calls that are under way, or have just ended. */
  public List<Path> intents() throws IOException {
    return holding(IntentLog.FOLDER, "*");
  }

  public List<Path> policies() throws IOException {
    return holding("policies", "*.json");
  }

  private List<Path> holding(String folder, String glob) throws IOException {
    List<Path> found = new ArrayList<>();
    if (Files.isDirectory(dir.resolve(folder))) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(dir.resolve(folder), glob)) {
        for (Path file : files) {
          if (Files.isRegularFile(file) && holds(file)) {
            found.add(file);
          }
        }
      }
    }
    return found;
  }

  private boolean holds(Path file) throws IOException {
    try {
      return value.isIn(new String(Files.readAllBytes(file), UTF_8));
    } catch (NoSuchFileException removedMeanwhile) {
      return false;
    }
  }
}
