package deliberate.internal.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.AppendFile;
import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.journal.format.SortableIds;
import deliberate.internal.json.JsonLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * This process's side log of open runs and unfinished calls, from which recovery finishes its files
 * if it dies. After the header, a line is a run's {@code open} entry, a record without its outcome,
 * or a {@code drop} entry that cancels one of those.
 */
public final class IntentLog {
  public static final String FOLDER = "intents";
  public static final String HEADER = "{\"format\":\"deliberate-intents\",\"version\":1}";

  /** Closing any handle on a file drops the process's lock on it, so recovery skips these. */
  public static final Set<Path> OWN = ConcurrentHashMap.newKeySet();

  private static final long COMPACT_AFTER_BYTES = 4 << 20;

  private record Opened(Path path, AppendFile file) {}

  private final Path folder;
  private final SortableIds ids;
  private final Map<String, JsonLine> live = new LinkedHashMap<>();
  private @Nullable Opened opened;
  private long compactAt;
  private boolean everForced;
  private boolean holdsFinished;

  IntentLog(Path dir, SortableIds ids) {
    this.folder = dir.resolve(FOLDER);
    this.ids = ids;
  }

  /** The line has its line end, and {@code now} is from {@link System#nanoTime}. */
  void add(String id, JsonLine line, boolean force, long now) throws IOException {
    AppendFile file;
    long length;
    synchronized (this) {
      everForced |= force;
      file = current(now);
      length = file.append(line.bytes(), line.size());
      live.put(id, line);
    }
    if (force) {
      try {
        file.force(length);
      } catch (IOException e) {
        drop(id);
        throw e;
      }
    }
  }

  /** For an entry whose record is in its run file, where recovery will find it. */
  synchronized void finished(String id) {
    holdsFinished |= live.remove(id) != null;
  }

  /** For an entry that recovery must not act on. */
  synchronized void drop(String id) throws IOException {
    if (live.remove(id) != null && opened != null) {
      holdsFinished = true;
      byte[] line = ("{\"drop\":\"" + id + "\"}\n").getBytes(UTF_8);
      opened.file().append(line, line.length);
    }
  }

  synchronized void forgetFinished() throws IOException {
    closeIfIdle();
    if (opened != null && holdsFinished && !opened.file().isDeleted(System.nanoTime())) {
      compact();
    }
  }

  /** Removes the file, unless it holds something that only recovery can now finish. */
  synchronized void closeIfIdle() throws IOException {
    if (opened != null && live.isEmpty()) {
      Opened old = opened;
      opened = null;
      discard(old);
    }
  }

  private AppendFile current(long now) throws IOException {
    return opened != null && opened.file().length() < compactAt && !opened.file().isDeleted(now)
        ? opened.file()
        : compact();
  }

  private AppendFile compact() throws IOException {
    Opened old = opened;
    Opened fresh = copyOfLive();
    opened = fresh;
    holdsFinished = false;
    compactAt = 2 * fresh.file().length() + COMPACT_AFTER_BYTES;
    if (old != null) {
      discard(old);
    }
    return fresh.file();
  }

  private Opened copyOfLive() throws IOException {
    Path path = OwnerOnlyFiles.createFile(folder.resolve(ids.next("writer") + ".jsonl"));
    OWN.add(path);
    Opened fresh = new Opened(path, new AppendFile(path));
    try {
      // Recovery leaves an empty file alone, so the lock is ours before it can look.
      fresh.file().lock();
      byte[] header = (HEADER + "\n").getBytes(UTF_8);
      fresh.file().append(header, header.length);
      for (JsonLine line : live.values()) {
        fresh.file().append(line.bytes(), line.size());
      }
      if (everForced && !live.isEmpty()) {
        fresh.file().force(fresh.file().length());
      }
      return fresh;
    } catch (IOException e) {
      discard(fresh);
      throw e;
    }
  }

  private static void discard(Opened log) throws IOException {
    try {
      log.file().cutTo(0);
    } finally {
      log.file().close();
      OWN.remove(log.path());
      Files.deleteIfExists(log.path());
    }
  }
}
