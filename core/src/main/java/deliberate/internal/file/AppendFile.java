package deliberate.internal.file;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/**
 * A file that grows by whole lines. It avoids {@code FileChannel}, which one thread's interrupt
 * would close for all. Its owner calls everything but {@link #force} under one lock.
 */
public final class AppendFile {
  private static final long EXISTENCE_CHECK_NANOS = 200_000;

  private final File path;
  private final RandomAccessFile file;
  private final SharedFsync syncs = new SharedFsync();
  private volatile long length;
  private boolean torn;
  private long seenAt = System.nanoTime();

  public AppendFile(Path path) throws IOException {
    this.path = path.toFile();
    file = new RandomAccessFile(this.path, "rw");
    length = file.length();
    file.seek(length);
  }

  public long length() {
    return length;
  }

  /** Takes the OS lock that tells recovery that this file's writer is alive. */
  public void lock() throws IOException {
    if (file.getChannel().tryLock() == null) {
      throw new IOException(path + " is locked by another process");
    }
  }

  /** Writes to a deleted file succeed and keep nothing, so the owner asks before each effect. */
  public boolean isDeleted(long now) {
    if (now - seenAt < EXISTENCE_CHECK_NANOS) {
      return false;
    }
    if (!path.exists()) {
      return true;
    }
    seenAt = now;
    return false;
  }

  /** Appends all of the line or, as far as later lines can tell, none. Returns the new length. */
  public long append(byte[] line, int size) throws IOException {
    try {
      if (torn) {
        cutTo(length);
      }
      torn = true;
      file.write(line, 0, size);
      torn = false;
    } catch (IOException e) {
      throw new IOException(path + ": " + e.getMessage(), e);
    }
    long grown = length + size;
    length = grown;
    return grown;
  }

  public void cutTo(long size) throws IOException {
    file.setLength(size);
    file.seek(size);
    length = size;
  }

  /** Returns once the first {@code size} bytes are on disk. Waiting threads share one fsync. */
  public void force(long size) throws IOException {
    syncs.await(
        size,
        () -> {
          long before = length;
          file.getFD().sync();
          return before;
        });
  }

  /** Waits for a sync that is under way. Later ones have nothing to do. */
  public void close() throws IOException {
    syncs.await(
        Long.MAX_VALUE,
        () -> {
          file.close();
          return Long.MAX_VALUE;
        });
  }
}
