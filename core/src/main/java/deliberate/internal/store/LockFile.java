package deliberate.internal.store;

import deliberate.internal.file.OwnerOnlyFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A file whose OS lock guards one part of the file store. Closing any descriptor of a file drops
 * the process's lock on it, so open and close one only while holding that part's monitor.
 */
class LockFile implements Closeable {
  static final Duration PATIENCE = Duration.ofSeconds(30);

  final Path path;
  final RandomAccessFile file;
  private final @Nullable Object fileKey;
  private @Nullable FileLock held;

  LockFile(Path path) throws IOException {
    try {
      if (!path.toFile().exists()) {
        OwnerOnlyFiles.createFile(path);
      }
    } catch (FileAlreadyExistsException madeByAnotherProcess) {
      // That one will do.
    }
    this.path = path;
    fileKey = keyOf(path);
    file = new RandomAccessFile(path.toFile(), "rw");
  }

  /** Polls, because an interrupt during a blocking {@code lock()} would close the channel. */
  final void lock(long deadline) throws IOException {
    boolean interrupted = false;
    try {
      while ((held = file.getChannel().tryLock()) == null) {
        if (System.nanoTime() - deadline > 0) {
          throw new IOException(
              "another process has held its lock for " + PATIENCE.toSeconds() + " s");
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

  /** Returns false if the file must be closed to let go of its lock. */
  final boolean unlock() {
    try {
      Objects.requireNonNull(held).release();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** False if it was deleted since it was opened, so that other processes lock another file. */
  final boolean isInPlace() throws IOException {
    try {
      return Objects.equals(fileKey, keyOf(path));
    } catch (NoSuchFileException deleted) {
      return false;
    }
  }

  /** It is empty but while a change to several parts of the store is being made. */
  final boolean isEmpty() throws IOException {
    return file.length() == 0;
  }

  @Override
  public final void close() throws IOException {
    file.close();
  }

  private static @Nullable Object keyOf(Path path) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
  }
}
