package deliberate.internal.journal.shipping;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.OwnerOnlyFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A file that names runs which may not be in the store yet, one a line. The process that works on
 * it holds its lock, so another can take it over when that process has ended.
 */
final class UnshippedList implements Closeable {
  static final String FOLDER = "unshipped";
  static final String SUFFIX = ".list";

  private static final int TAIL_BYTES = 32 << 10;

  /** Closing any descriptor of a file drops the process's lock on it, so none is opened twice. */
  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private static final Map<Path, RandomAccessFile> NEVER_CLOSED = new ConcurrentHashMap<>();

  private final Path path;
  private final RandomAccessFile file;

  interface Work {
    void on(List<String> runIds) throws IOException;
  }

  private UnshippedList(Path path, RandomAccessFile file) {
    this.path = path;
    this.file = file;
  }

  static UnshippedList create(Path dir) throws IOException {
    var random = ThreadLocalRandom.current();
    Path path =
        dir.resolve(FOLDER).resolve(new UUID(random.nextLong(), System.nanoTime()) + SUFFIX);
    UnshippedList list = lock(OwnerOnlyFiles.createFile(path));
    if (list == null) {
      throw new IOException(path + " cannot be locked");
    }
    return list;
  }

  /** Returns null if a live process has it. An empty one may not have been locked yet. */
  static @Nullable UnshippedList takeOver(Path path) throws IOException {
    return path.toFile().length() == 0 ? null : lock(path);
  }

  private static @Nullable UnshippedList lock(Path path) throws IOException {
    if (NEVER_CLOSED.containsKey(path) || !OPEN.add(path)) {
      return null;
    }
    RandomAccessFile file = null;
    boolean isLocked = false;
    try {
      file = new RandomAccessFile(path.toFile(), "rw");
      isLocked = file.getChannel().tryLock() != null;
      return isLocked ? new UnshippedList(path, file) : null;
    } catch (OverlappingFileLockException ofAnotherLoader) {
      NEVER_CLOSED.put(path, file);
      file = null;
      return null;
    } finally {
      if (!isLocked) {
        if (file != null) {
          file.close();
        }
        OPEN.remove(path);
      }
    }
  }

  void add(Collection<String> runIds) throws IOException {
    if (!runIds.isEmpty()) {
      file.write((String.join("\n", runIds) + "\n").getBytes(UTF_8));
    }
  }

  long bytes() throws IOException {
    return file.length();
  }

  /** Hands over the last thousand runs or so, and takes them off the list unless that throws. */
  void takeLast(Work work) throws IOException {
    long from = Math.max(0, file.length() - TAIL_BYTES);
    byte[] tail = new byte[(int) (file.length() - from)];
    file.seek(from);
    file.readFully(tail);
    int start = 0;
    while (from > 0 && start < tail.length / 2 && tail[start++] != '\n') {
      // The first line is cut, and stays for the next time.
    }
    work.on(new String(tail, start, tail.length - start, UTF_8).lines().toList());
    file.setLength(from + start);
  }

  void delete() throws IOException {
    try {
      Files.deleteIfExists(path);
    } finally {
      close();
    }
  }

  /** Leaves it for whoever takes it over. */
  @Override
  public void close() throws IOException {
    file.close();
    OPEN.remove(path);
  }
}
