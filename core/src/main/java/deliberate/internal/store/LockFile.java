package deliberate.internal.store;

import deliberate.internal.file.OwnerOnlyFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * A file whose OS lock guards one part of the file store. Closing any descriptor of a file drops
 * the process's lock on it, so open one only while holding that part's monitor.
 */
class LockFile implements Closeable {
  static final Duration PATIENCE = Duration.ofSeconds(30);

  final RandomAccessFile file;

  LockFile(Path path) throws IOException {
    try {
      if (!path.toFile().exists()) {
        OwnerOnlyFiles.createFile(path);
      }
    } catch (FileAlreadyExistsException madeByAnotherProcess) {
      // That one will do.
    }
    file = new RandomAccessFile(path.toFile(), "rw");
  }

  /** Polls, because an interrupt during a blocking {@code lock()} would close the channel. */
  final void lock(long deadline) throws IOException {
    boolean interrupted = false;
    try {
      while (file.getChannel().tryLock() == null) {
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

  /** It is empty but while a change to several parts of the store is being made. */
  final boolean isEmpty() throws IOException {
    return file.length() == 0;
  }

  @Override
  public final void close() throws IOException {
    file.close();
  }
}
