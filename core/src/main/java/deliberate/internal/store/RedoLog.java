package deliberate.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.json.Json;
import deliberate.internal.store.Transaction.Change;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * The file whose OS lock is the file store's. It is empty but for a change to several documents
 * that is being made: one line, which is committed once its line end is written.
 */
final class RedoLog implements Closeable {
  static final Duration LOCK_PATIENCE = Duration.ofSeconds(30);

  private final Path path;
  private final RandomAccessFile file;

  RedoLog(Path path) throws IOException {
    this.path = path;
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
  void lock(long deadline) throws IOException {
    boolean interrupted = false;
    try {
      while (file.getChannel().tryLock() == null) {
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

  boolean isEmpty() throws IOException {
    return file.length() == 0;
  }

  /** What an earlier writer committed and may not have finished. */
  Map<String, Change> committed() throws IOException {
    byte[] bytes = new byte[Math.toIntExact(file.length())];
    file.readFully(bytes);
    String line = new String(bytes, UTF_8);
    Map<String, Change> changes = new LinkedHashMap<>();
    if (line.endsWith("\n") && line.indexOf('\0') < 0) {
      for (StoredFields entry : StoredFields.parse(path.toString(), line).objects("changes")) {
        Long until = entry.optional("keep_until", Long.class);
        Instant keepUntil = until == null ? null : Instant.ofEpochMilli(until);
        changes.put(entry.text("key"), new Change(entry.optionalText("value"), keepUntil));
      }
    }
    return changes;
  }

  void commit(Map<String, Change> changes, boolean force) throws IOException {
    List<Map<String, Object>> entries = new ArrayList<>();
    changes.forEach(
        (key, change) -> {
          Long until = change.keepUntil() == null ? null : change.keepUntil().toEpochMilli();
          entries.add(Json.object("key", key, "value", change.value(), "keep_until", until));
        });
    file.write((StoredFields.begin().field("changes", entries).end() + "\n").getBytes(UTF_8));
    force(force);
  }

  void clear(boolean force) throws IOException {
    file.setLength(0);
    force(force);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void force(boolean force) throws IOException {
    if (force) {
      file.getFD().sync();
    }
  }
}
