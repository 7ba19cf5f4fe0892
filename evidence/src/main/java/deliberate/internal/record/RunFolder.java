package deliberate.internal.record;

import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.journal.SealedRunFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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
    try (Stream<Map.Entry<String, BasicFileAttributes>> files = files()) {
      return files.map(file -> new Stored(file.getKey(), file.getValue().size())).sorted().toList();
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void forEachName(NameReader reader) throws IOException {
    try (Stream<Map.Entry<String, BasicFileAttributes>> files = files()) {
      for (var each = files.iterator(); each.hasNext(); ) {
        reader.accept(each.next().getKey());
      }
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** What {@link #list} gives, by name, one at a time and in no order. The caller closes it. */
  @SuppressWarnings("StreamResourceLeak")
  public Stream<Map.Entry<String, BasicFileAttributes>> files() throws IOException {
    return Files.notExists(folder) ? Stream.of() : Files.list(folder).flatMap(RunFolder::describe);
  }

  private static Stream<Map.Entry<String, BasicFileAttributes>> describe(Path file) {
    String name = String.valueOf(file.getFileName());
    // `replay --html` writes its page beside the run.
    if (name.startsWith(".") || name.endsWith(".html")) {
      return Stream.of();
    }
    try {
      BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
      return attributes.isRegularFile() ? Stream.of(Map.entry(name, attributes)) : Stream.of();
    } catch (NoSuchFileException prunedMeanwhile) {
      return Stream.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public InputStream open(String name) throws IOException {
    return Files.newInputStream(file(name));
  }

  @Override
  public void delete(String name) throws IOException {
    new SealedRunFile(file(name)).delete();
  }

  @Override
  public void replace(String name, String oldHash, List<byte[]> lines) throws IOException {
    Path lock = folder.resolveSibling("erase.lock");
    try {
      OwnerOnlyFiles.createFile(lock);
    } catch (FileAlreadyExistsException fromAnEarlierErasure) {
      // That one will do.
    }
    // Of two erasures at once, the second must not put back what the first took out.
    try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.WRITE)) {
      var unused = channel.lock();
      if (!lastHash(name).equals(oldHash)) {
        throw new IOException(name + " was changed meanwhile; erase again");
      }
      new SealedRunFile(file(name)).replace(lines);
    }
  }

  private String lastHash(String name) throws IOException {
    String hash = "";
    try (RunReader reader = RunReader.brief(open(name))) {
      for (RunLine line = reader.next(); line != null; line = reader.next()) {
        hash = line.hash();
      }
    }
    return hash;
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
