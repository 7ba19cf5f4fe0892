package deliberate.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.journal.OwnerOnly;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.store.Transaction.Change;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The store of one machine: a file for each document, replaced by renaming, under one OS lock.
 *
 * <p>A change to several documents is committed by renaming a redo file into place. Whoever finds
 * that file finishes the change, so a writer may die at any step. A document's file is the epoch
 * millisecond until which it is kept (0 for good), a line end, and its text.
 */
public final class FileStore implements Store {
  private static final String SUFFIX = ".doc";
  private static final Duration LOCK_PATIENCE = Duration.ofSeconds(30);

  private final Path root;
  private final Path redo;
  private final boolean sync;

  /** Touches nothing until it is used. With {@code sync} off, nothing is forced to disk. */
  public FileStore(Path root, boolean sync) {
    this.root = root;
    this.redo = root.resolve("redo");
    this.sync = sync;
  }

  @Override
  public @Nullable String get(String key) {
    finishCommitted();
    return read(key).value();
  }

  @Override
  public SortedMap<String, String> list(String folder, int limit) {
    finishCommitted();
    SortedMap<String, String> found = new TreeMap<>();
    for (String file : names(folder)) {
      if (found.size() < limit && file.endsWith(SUFFIX)) {
        String name = withoutSuffix(file);
        String value = read(folder + "/" + name).value();
        if (value != null) {
          found.put(name, value);
        }
      }
    }
    return found;
  }

  @Override
  public <T extends @Nullable Object> T transact(Function<Transaction, T> work) {
    long deadline = System.nanoTime() + LOCK_PATIENCE.toNanos();
    try {
      createRoot();
      // Closing any descriptor of a file drops the process's lock on it. An interned string is the
      // one monitor that every instance shares, in every class loader.
      synchronized (("deliberate store " + root.toRealPath()).intern()) {
        try (RandomAccessFile lock = new RandomAccessFile(lockFile().toFile(), "rw")) {
          acquire(lock, deadline);
          if (redo.toFile().exists()) {
            applyRedo(readRedo(), sync);
          }
          Transaction transaction = new Transaction(key -> read(key).value());
          T result = work.apply(transaction);
          commit(transaction.changes(), sync && transaction.isDurable());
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
  public String location() {
    return root.toString();
  }

  @Override
  public void close() {}

  /** The folder above may be open to all, as a volume is; the runs are the application's own. */
  private void createRoot() throws IOException {
    Path runs = root.resolveSibling("runs");
    if (!Files.isDirectory(root)) {
      OwnerOnly.createFolders(root, Files.isDirectory(runs) ? runs : root.resolveSibling(""));
    }
  }

  private void createBelowRoot(Path folder) throws IOException {
    if (!folder.equals(root) && !Files.isDirectory(folder)) {
      createBelowRoot(folder.resolveSibling(""));
      OwnerOnly.createFolders(folder);
    }
  }

  private Path lockFile() throws IOException {
    Path lock = root.resolve("lock");
    try {
      return Files.exists(lock) ? lock : OwnerOnly.createFile(lock);
    } catch (FileAlreadyExistsException madeByAnotherProcess) {
      return lock;
    }
  }

  private void sweep(String folder, Instant now) {
    for (String name : names(folder)) {
      String path = folder + "/" + name;
      if (name.endsWith(SUFFIX)) {
        String key = withoutSuffix(path);
        if (hasLapsed(key, now)) {
          transact(
              transaction -> {
                if (hasLapsed(key, now)) {
                  transaction.delete(key);
                }
                return true;
              });
        }
      } else if (Files.isDirectory(root.resolve(path))) {
        sweep(path, now);
      }
    }
  }

  private boolean hasLapsed(String key, Instant now) {
    Instant keepUntil = read(key).keepUntil();
    return keepUntil != null && keepUntil.isBefore(now);
  }

  private void finishCommitted() {
    if (redo.toFile().exists()) {
      transact(transaction -> true);
    }
  }

  /** Polls, because an interrupt during a blocking {@code lock()} would close the channel. */
  private void acquire(RandomAccessFile lock, long deadline) throws IOException {
    boolean interrupted = false;
    try {
      while (lock.getChannel().tryLock() == null) {
        if (System.nanoTime() - deadline > 0) {
          throw new IOException(
              "another process has held its lock for " + LOCK_PATIENCE.toSeconds() + " s");
        }
        interrupted |= Thread.interrupted();
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(100_000, 2_000_000));
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void commit(Map<String, Change> changes, boolean force) throws IOException {
    if (changes.size() <= 1) {
      apply(changes, force);
      return;
    }
    List<Map<String, String>> entries = new ArrayList<>();
    changes.forEach(
        (key, change) ->
            entries.add(
                change.value() == null
                    ? Map.of("key", key)
                    : Map.of("key", key, "content", encode(change))));
    JsonWriter json = Fields.begin().field("changes", entries).end();
    replace(redo, json.toString(), force);
    applyRedo(changes, force);
  }

  private Map<String, Change> readRedo() throws IOException {
    Map<String, Change> changes = new LinkedHashMap<>();
    for (Fields entry : Fields.parse(redo.toString(), Files.readString(redo)).objects("changes")) {
      changes.put(entry.text("key"), decode(entry.text("key"), entry.optionalText("content")));
    }
    return changes;
  }

  private void applyRedo(Map<String, Change> changes, boolean force) throws IOException {
    apply(changes, force);
    Files.delete(redo);
    forceFolder(root, force);
  }

  private void apply(Map<String, Change> changes, boolean force) throws IOException {
    for (Map.Entry<String, Change> entry : changes.entrySet()) {
      Path file = file(entry.getKey());
      Path folder = file.resolveSibling("");
      if (entry.getValue().value() != null) {
        createBelowRoot(folder);
        replace(file, encode(entry.getValue()), force);
      } else if (Files.deleteIfExists(file)) {
        forceFolder(folder, force);
      }
    }
  }

  private void replace(Path file, String content, boolean force) throws IOException {
    Path draft = root.resolve("draft");
    Files.deleteIfExists(draft);
    try (FileOutputStream out = new FileOutputStream(OwnerOnly.createFile(draft).toFile())) {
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

  private Change read(String key) {
    try {
      return decode(key, Files.readString(file(key)));
    } catch (NoSuchFileException e) {
      return decode(key, null);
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

  private static String encode(Change change) {
    Instant keepUntil = change.keepUntil();
    return (keepUntil == null ? 0 : keepUntil.toEpochMilli()) + "\n" + change.value();
  }

  private Change decode(String key, @Nullable String content) {
    if (content == null) {
      return new Change(null, null);
    }
    int end = content.indexOf('\n');
    try {
      long keepUntil = Long.parseLong(content.substring(0, Math.max(end, 0)).strip());
      return new Change(
          content.substring(end + 1), keepUntil == 0 ? null : Instant.ofEpochMilli(keepUntil));
    } catch (NumberFormatException e) {
      throw Fields.damaged(file(key).toString(), "its first line is not a time");
    }
  }

  private StoreException failure(IOException cause) {
    String why =
        cause instanceof AccessDeniedException
            ? cause.getMessage() + ": permission denied; it must belong to the application's user"
            : cause.toString();
    return new StoreException("the store in " + root + " cannot be used: " + why, cause);
  }
}
