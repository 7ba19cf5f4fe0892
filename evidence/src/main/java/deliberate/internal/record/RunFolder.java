package deliberate.internal.record;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs as the files of one folder, with their policies in {@code ../policies}. */
public record RunFolder(Path folder) implements RunSource {
  public RunFolder {
    folder = folder.toAbsolutePath().normalize();
  }

  /** The runs of a folder that a user named: the data folder, a pack, or the runs folder itself. */
  public static RunFolder at(Path named) throws IOException {
    if (!Files.isDirectory(named)) {
      throw new NoSuchFileException(named.toString());
    }
    return new RunFolder(Files.isDirectory(named.resolve("runs")) ? named.resolve("runs") : named);
  }

  @Override
  public List<Stored> list() throws IOException {
    List<Stored> runs = new ArrayList<>();
    if (Files.notExists(folder)) {
      return runs;
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      for (Path file : files) {
        String name = String.valueOf(file.getFileName());
        // `replay --html` writes its page beside the run.
        if (!name.startsWith(".") && !name.endsWith(".html")) {
          try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (attributes.isRegularFile()) {
              runs.add(new Stored(name, attributes.size()));
            }
          } catch (NoSuchFileException prunedMeanwhile) {
            // It is no longer there to list.
          }
        }
      }
    }
    Collections.sort(runs);
    return runs;
  }

  @Override
  public InputStream open(String name) throws IOException {
    return Files.newInputStream(file(name));
  }

  @Override
  public void delete(String name) throws IOException {
    Path file = file(name);
    // Its replay page, and a torn line that recovery moved aside, hold the run's data too.
    Files.deleteIfExists(page(name));
    Path torn = folder.resolveSibling("torn");
    if (Files.isDirectory(torn)) {
      try (DirectoryStream<Path> tails = Files.newDirectoryStream(torn)) {
        for (Path tail : tails) {
          if (String.valueOf(tail.getFileName()).startsWith(RunSource.id(name) + ".")) {
            Files.delete(tail);
          }
        }
      }
    }
    Files.delete(file);
  }

  /** Where a run's replay page goes unless the user says otherwise. */
  public Path page(String name) {
    return folder.resolve(RunSource.id(name) + ".html");
  }

  @Override
  public byte @Nullable [] policy(String digest) throws IOException {
    if (!digest.matches("[0-9a-f]{64}")) {
      return null;
    }
    Path file = folder.resolveSibling("policies").resolve(digest + ".json");
    return Files.isRegularFile(file) ? Files.readAllBytes(file) : null;
  }

  @Override
  public String location() {
    return folder.toString();
  }

  private Path file(String name) throws NoSuchFileException {
    Path file = name.indexOf('\0') < 0 ? folder.resolve(name) : folder;
    if (!folder.equals(file.getParent()) || !Files.isRegularFile(file)) {
      throw new NoSuchFileException(name);
    }
    return file;
  }
}
