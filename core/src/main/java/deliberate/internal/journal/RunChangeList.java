package deliberate.internal.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Tells the index of each run file that is made, replaced or deleted, so that it need not list the
 * folder. The index makes the list; while there is none, a writer does nothing.
 */
public final class RunChangeList {
  /** Where it is, from the data folder. */
  public static final String FILE = "index/changed-runs";

  /**
   * One line. The times are the runs folder's, before and after the change. A change of the folder
   * that no entry accounts for was made by someone else.
   */
  public record Entry(long before, long after, String name) {
    /** Returns null for a line that is damaged. */
    public static @Nullable Entry parse(String line) {
      String[] fields = line.split(" ", -1);
      try {
        return fields.length == 3
            ? new Entry(Long.parseLong(fields[0]), Long.parseLong(fields[1]), fields[2])
            : null;
      } catch (NumberFormatException e) {
        return null;
      }
    }
  }

  public interface Change {
    void make() throws IOException;
  }

  private RunChangeList() {}

  /**
   * When a file was last added to the folder or taken from it, in nanoseconds; 0 if it is missing.
   */
  public static long changedAt(Path folder) throws IOException {
    try {
      return Files.getLastModifiedTime(folder).to(TimeUnit.NANOSECONDS);
    } catch (NoSuchFileException e) {
      return 0;
    }
  }

  /** Makes a change to one file of a runs folder, and lists it. */
  public static void apply(Path run, Change change) throws IOException {
    Path folder = run.resolveSibling("");
    File list = folder.resolveSibling(FILE).toFile();
    if (!list.exists()) {
      change.make();
      return;
    }
    long before = changedAt(folder);
    change.make();
    try (OutputStream out = new FileOutputStream(list, true)) {
      out.write(
          (before + " " + changedAt(folder) + " " + run.getFileName() + "\n").getBytes(UTF_8));
    } catch (IOException unlisted) {
      // The index will see a change that no entry accounts for, and list the folder.
    }
  }
}
