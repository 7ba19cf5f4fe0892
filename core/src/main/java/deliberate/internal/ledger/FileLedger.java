package deliberate.internal.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.file.WholeLines;
import deliberate.internal.store.FileStore;
import deliberate.internal.store.Store;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The ledger of a data folder: one file, which every process opens for appending. The operating
 * system puts their writes in order, so nobody takes a lock. A position is an offset in bytes.
 */
public final class FileLedger implements Ledger {
  private static final int BATCH_BYTES = 1 << 20;

  private final File file;
  private final Store documents;
  private @Nullable FileOutputStream out;

  /** Nothing is made on disk before the first entry. */
  public FileLedger(Path dir) {
    file = dir.resolve("ledger").resolve("entries.jsonl").toFile();
    documents = new FileStore(dir.resolve("ledger").resolve("state"), true);
  }

  /** Adds an entry that survives a kill at once, and a power cut after {@link #release}. */
  public void add(LedgerEntry entry) throws IOException {
    write(entry.line() + "\n");
  }

  @Override
  public void append(List<? extends LedgerEntry> entries) throws IOException {
    for (LedgerEntry entry : entries) {
      add(entry);
    }
    force();
  }

  @Override
  public long readLines(long from, Consumer<String> reader) throws IOException {
    long position = from;
    while (position < file.length()) {
      List<byte[]> batch = WholeLines.read(file, position, BATCH_BYTES);
      if (batch.isEmpty()) {
        break;
      }
      for (byte[] bytes : batch) {
        position += bytes.length + 1L;
        String line = new String(bytes, UTF_8).strip();
        if (!line.isEmpty()) {
          // What a crash or a full disk left of one entry stands in front of the next.
          reader.accept(line.substring(Math.max(0, line.lastIndexOf('{'))));
        }
      }
    }
    return position;
  }

  @Override
  public void force() throws IOException {
    if (file.exists()) {
      try (FileOutputStream same = new FileOutputStream(file, true)) {
        same.getFD().sync();
      }
    }
  }

  /** Lets go of the file. The next entry opens it again, and so finds it if it was replaced. */
  public void release(boolean force) throws IOException {
    FileOutputStream old;
    synchronized (this) {
      old = out;
      out = null;
    }
    if (old != null) {
      try (old) {
        if (force) {
          old.getFD().sync();
        }
      }
    }
  }

  @Override
  public Store documents() {
    return documents;
  }

  /** A stream, unlike a channel, is not closed by the calling thread's interrupt. */
  private synchronized void write(String line) throws IOException {
    if (out == null) {
      try {
        if (!file.exists()) {
          OwnerOnlyFiles.createFile(file.toPath());
        }
      } catch (FileAlreadyExistsException madeByAnotherProcess) {
        // That one will do.
      }
      out = new FileOutputStream(file, true);
    }
    try {
      out.write(line.getBytes(UTF_8));
    } catch (IOException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }
}
