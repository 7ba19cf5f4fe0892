package deliberate.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.store.Transaction.Change;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The store of one machine: a file of {@link DocumentRevisions} for each document, under one OS
 * lock.
 *
 * <p>A change to several documents is first committed to the {@link RedoLog} file. Whoever finds it
 * there finishes it, so a writer may die at any step. A durable change replaces its files, which
 * also erases what they held; any other is appended.
 */
public final class FileStore implements Store {
  private static final String SUFFIX = ".doc";

  private final Path root;
  private final Path redoFile;
  private final boolean sync;
  private volatile @Nullable String monitor;

  /** Touches nothing until it is used. With {@code sync} off, nothing is forced to disk. */
  public FileStore(Path root, boolean sync) {
    this.root = root;
    this.redoFile = root.resolve("redo");
    this.sync = sync;
  }

  @Override
  public @Nullable String get(String key) {
    finishCommitted();
    return read(key).latest().value();
  }

  @Override
  public SortedMap<String, String> list(String folder, int limit) {
    SortedMap<String, String> found = new TreeMap<>();
    read(folder, limit, found::put);
    return found;
  }

  @Override
  public void forEach(String folder, BiConsumer<String, String> reader) {
    read(folder, Integer.MAX_VALUE, reader);
  }

  @Override
  public <T extends @Nullable Object> T transact(Function<Transaction, T> work) {
    long deadline = System.nanoTime() + RedoLog.LOCK_PATIENCE.toNanos();
    try {
      createRoot();
      synchronized (monitor()) {
        try (RedoLog redo = new RedoLog(redoFile)) {
          redo.lock(deadline);
          if (!redo.isEmpty()) {
            apply(redo.committed(), Map.of(), sync);
            redo.clear(sync);
          }
          Map<String, DocumentRevisions> seen = new HashMap<>();
          Transaction transaction =
              new Transaction(key -> seen.computeIfAbsent(key, this::read).latest().value());
          T result = work.apply(transaction);
          commit(transaction, seen, redo);
          return result;
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void sweep(Instant now) {
    sweep(".", now);
  }

  @Override
  public boolean exists() {
    return root.toFile().exists();
  }

  @Override
  public String location() {
    return root.toString();
  }

  @Override
  public void close() {}

  /** The folder above may be open to all, as a volume is; the runs are the application's own. */
  private void createRoot() throws IOException {
    Path runs = root.resolveSibling("runs");
    if (!Files.isDirectory(root)) {
      OwnerOnlyFiles.createFolders(root, Files.isDirectory(runs) ? runs : root.resolveSibling(""));
    }
  }

  private void createBelowRoot(Path folder) throws IOException {
    if (!folder.equals(root) && !Files.isDirectory(folder)) {
      createBelowRoot(folder.resolveSibling(""));
      OwnerOnlyFiles.createFolders(folder);
    }
  }

  /**
   * Closing any descriptor of a file drops the process's lock on it. An interned string is the one
   * monitor that every instance shares, in every class loader.
   */
  private String monitor() throws IOException {
    String known = monitor;
    if (known == null) {
      known = ("deliberate store " + root.toRealPath()).intern();
      monitor = known;
    }
    return known;
  }

  private void sweep(String path, Instant now) {
    if (path.endsWith(SUFFIX)) {
      String key = withoutSuffix(path);
      if (hasLapsed(key, now)) {
        update(
            transaction -> {
              if (hasLapsed(key, now)) {
                transaction.delete(key);
              }
            });
      }
    } else if (Files.isDirectory(root.resolve(path))) {
      StoreException.Damaged.passing(List.of(names(path)), name -> sweep(path + "/" + name, now));
    }
  }

  private boolean hasLapsed(String key, Instant now) {
    Instant keepUntil = read(key).latest().keepUntil();
    return keepUntil != null && keepUntil.isBefore(now);
  }

  private void finishCommitted() {
    if (redoFile.toFile().length() > 0) {
      transact(transaction -> true);
    }
  }

  private void commit(Transaction transaction, Map<String, DocumentRevisions> seen, RedoLog redo)
      throws IOException {
    Map<String, Change> changes = transaction.changes();
    boolean force = sync && transaction.isDurable();
    if (changes.size() > 1) {
      redo.commit(changes, force);
      // The file's own name may not be on disk yet.
      forceFolder(root, force);
    }
    apply(changes, transaction.isDurable() ? Map.of() : seen, force);
    if (changes.size() > 1) {
      redo.clear(force);
    }
  }

  private void apply(
      Map<String, Change> changes, Map<String, DocumentRevisions> appendable, boolean force)
      throws IOException {
    for (Map.Entry<String, Change> entry : changes.entrySet()) {
      Path file = file(entry.getKey());
      String value = entry.getValue().value();
      if (value != null) {
        DocumentRevisions before = appendable.getOrDefault(entry.getKey(), DocumentRevisions.NONE);
        write(file, before, value, entry.getValue().keepUntil(), force);
      } else if (Files.deleteIfExists(file)) {
        forceFolder(file.resolveSibling(""), force);
      }
    }
  }

  private void write(
      Path file, DocumentRevisions before, String value, @Nullable Instant keepUntil, boolean force)
      throws IOException {
    String revision = before.next(value, keepUntil);
    if (revision == null) {
      createBelowRoot(file.resolveSibling(""));
      replace(file, DocumentRevisions.first(value, keepUntil), force);
    } else {
      try (FileOutputStream out = new FileOutputStream(file.toFile(), true)) {
        out.write(revision.getBytes(UTF_8));
      }
    }
  }

  private void replace(Path file, String content, boolean force) throws IOException {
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

  private void forceFolder(Path folder, boolean force) throws IOException {
    if (force && isPosix()) {
      // Unlike a FileChannel, this one is not closed by an interrupt.
      try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(folder)) {
        channel.force(true);
      }
    }
  }

  private boolean isPosix() {
    return root.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private void read(String folder, int limit, BiConsumer<String, String> reader) {
    finishCommitted();
    int found = 0;
    for (String file : names(folder)) {
      if (found < limit && file.endsWith(SUFFIX)) {
        String name = withoutSuffix(file);
        String value = read(folder + "/" + name).latest().value();
        if (value != null) {
          found++;
          reader.accept(name, value);
        }
      }
    }
  }

  private DocumentRevisions read(String key) {
    Path file = file(key);
    try {
      // Not readString, which would refuse a file whose torn tail ends within a character.
      return DocumentRevisions.parse(file.toString(), new String(Files.readAllBytes(file), UTF_8));
    } catch (NoSuchFileException e) {
      return DocumentRevisions.NONE;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private String[] names(String folder) {
    File directory = root.resolve(folder).toFile();
    boolean existed = directory.exists();
    String[] names = directory.list();
    if (names == null && existed) {
      throw failure(new IOException("cannot list " + directory));
    }
    String[] sorted = names == null ? new String[0] : names;
    Arrays.sort(sorted);
    return sorted;
  }

  private Path file(String key) {
    return root.resolve(key + SUFFIX);
  }

  private static String withoutSuffix(String name) {
    return name.substring(0, name.length() - SUFFIX.length());
  }

  private StoreException failure(IOException cause) {
    String why =
        cause instanceof AccessDeniedException
            ? cause.getMessage() + ": permission denied; it must belong to the application's user"
            : cause.toString();
    return new StoreException("the store in " + root + " cannot be used: " + why, cause);
  }
}
