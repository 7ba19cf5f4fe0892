package deliberate.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.store.Transaction.Change;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** Documents that have a file of {@link DocumentRevisions} each. Only a writer needs a lock. */
record DocumentFiles(Path root) {
  static final String SUFFIX = ".doc";

  DocumentRevisions read(String key) throws IOException {
    Path file = file(key);
    try {
      // Not readString, which would refuse a file whose torn tail ends within a character.
      return DocumentRevisions.parse(file.toString(), new String(Files.readAllBytes(file), UTF_8));
    } catch (NoSuchFileException e) {
      return DocumentRevisions.NONE;
    }
  }

  /** Appends a revision if {@code before} allows. Replacing the file also erases what it held. */
  void write(String key, Change change, DocumentRevisions before, boolean force)
      throws IOException {
    Path file = file(key);
    String value = change.value();
    if (value == null) {
      if (Files.deleteIfExists(file)) {
        forceFolder(file.resolveSibling(""), force);
      }
      return;
    }
    String revision = before.next(value, change.keepUntil());
    if (revision == null) {
      createBelowRoot(file.resolveSibling(""));
      replace(file, DocumentRevisions.first(value, change.keepUntil()), force);
    } else {
      try (FileOutputStream out = new FileOutputStream(file.toFile(), true)) {
        out.write(revision.getBytes(UTF_8));
      }
    }
  }

  /** The names of a folder's files and folders, in order. */
  List<String> names(String folder) throws IOException {
    try (Stream<Path> found = Files.list(root.resolve(folder))) {
      return found.map(file -> file.getFileName().toString()).sorted().toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (UncheckedIOException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  /** The names of the documents directly in a folder, in order. */
  List<String> documents(String folder) throws IOException {
    return names(folder).stream()
        .filter(name -> name.endsWith(SUFFIX))
        .map(DocumentFiles::withoutSuffix)
        .toList();
  }

  static String withoutSuffix(String name) {
    return name.substring(0, name.length() - SUFFIX.length());
  }

  static void forceFolder(Path folder, boolean force) throws IOException {
    if (force && folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      // Unlike a FileChannel, this one is not closed by an interrupt.
      try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(folder)) {
        channel.force(true);
      }
    }
  }

  void replace(Path file, String content, boolean force) throws IOException {
    Path draft = root.resolve("draft");
    Files.deleteIfExists(draft);
    try (FileOutputStream out = new FileOutputStream(OwnerOnlyFiles.createFile(draft).toFile())) {
      out.write(content.getBytes(UTF_8));
      if (force) {
        out.getFD().sync();
      }
    }
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    forceFolder(file.resolveSibling(""), force);
  }

  void createBelowRoot(Path folder) throws IOException {
    if (!folder.equals(root) && !Files.isDirectory(folder)) {
      createBelowRoot(folder.resolveSibling(""));
      OwnerOnlyFiles.createFolders(folder);
    }
  }

  private Path file(String key) {
    return root.resolve(key + SUFFIX);
  }
}
