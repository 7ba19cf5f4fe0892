package deliberate.internal.store;

import static deliberate.internal.store.StoreLayout.FILES;

import deliberate.internal.store.Transaction.Change;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The parts of the file store that one transaction has locked.
 *
 * <p>A change within one segment is atomic by itself. Any other change to several documents is
 * first committed to the {@link RedoLog}, and marked in each segment's lock file. Whoever finds
 * either finishes it, so a writer may die at any step.
 */
final class LockedParts {
  private final StoreLayout layout;
  private final DocumentFiles files;
  private final boolean sync;
  private final long deadline = System.nanoTime() + LockFile.PATIENCE.toNanos();
  private final SortedMap<String, LockFile> locks = new TreeMap<>();
  private final Map<String, Segment> segments = new HashMap<>();
  private final IdleParts idle;
  private final Map<String, DocumentRevisions> seen = new HashMap<>();

  interface Work<T extends @Nullable Object> {
    T run(LockedParts parts) throws IOException;
  }

  /** The work must start again with these parts too, since locks are taken in one order. */
  static final class MoreNeeded extends Error {
    final transient Collection<String> parts;

    MoreNeeded(Collection<String> parts) {
      super(null, null, false, false);
      this.parts = parts;
    }
  }

  /** A part's files are taken from {@code idle}, if they are open there. */
  LockedParts(StoreLayout layout, boolean sync, IdleParts idle) {
    this.idle = idle;
    this.layout = layout;
    this.files = new DocumentFiles(layout.root());
    this.sync = sync;
  }

  /** Locks are taken in the order of the parts' names. */
  boolean mayLock(String part) {
    return locks.isEmpty() || locks.lastKey().compareTo(part) < 0;
  }

  /** Runs the work with these parts locked too, and then lets them go. */
  <T extends @Nullable Object> T holding(Iterator<String> sorted, Work<T> work) throws IOException {
    if (!sorted.hasNext()) {
      recover();
      return work.run(this);
    }
    String part = sorted.next();
    synchronized (idle.monitor(part)) {
      try {
        lock(part);
        T result = holding(sorted, work);
        keepOpen(part);
        return result;
      } catch (MoreNeeded more) {
        keepOpen(part);
        throw more;
      } finally {
        close(part);
      }
    }
  }

  private void lock(String part) throws IOException {
    IdleParts.OpenPart open = idle.take(part);
    LockFile lock;
    if (open == null) {
      lock = part.equals(FILES) ? new RedoLog(layout.lock(part)) : new LockFile(layout.lock(part));
    } else {
      lock = open.lock();
      segments.put(part, open.segment());
    }
    locks.put(part, lock);
    lock.lock(deadline);
    if (open != null && !(lock.isInPlace() && open.segment().refresh())) {
      close(part);
      lock(part);
    }
  }

  /** Finishes what a writer that died has left in these parts. */
  private void recover() throws IOException {
    for (LockFile lock : locks.values()) {
      if (!lock.isEmpty()) {
        Map<String, Change> committed = redo().committed();
        require(byPart(committed).keySet());
        apply(byPart(committed), true, sync);
        clearMarks(sync);
      }
    }
  }

  Change read(String key) throws IOException {
    String part = StoreLayout.partOf(key);
    require(List.of(part));
    if (part.equals(FILES)) {
      DocumentRevisions revisions = seen.containsKey(key) ? seen.get(key) : files.read(key);
      seen.put(key, revisions);
      return revisions.latest();
    }
    Change found = segment(part).get(key);
    if (found == null && hasUnmoved(part)) {
      return files.read(unmovedKey(key)).latest();
    }
    return found == null ? DocumentRevisions.NONE.latest() : found;
  }

  void commit(Map<String, Change> changes, boolean durable) throws IOException {
    Map<String, Map<String, Change>> byPart = byPart(changes);
    Set<String> parts = byPart.keySet();
    require(parts);
    boolean force = sync && durable;
    if (changes.size() <= 1 || (parts.size() == 1 && !parts.contains(FILES))) {
      apply(byPart, durable, force);
      return;
    }
    RedoLog redo = redo();
    for (Map.Entry<String, LockFile> lock : locks.entrySet()) {
      if (!lock.getKey().equals(FILES) && parts.contains(lock.getKey())) {
        lock.getValue().file.setLength(1);
      }
    }
    redo.commit(changes, force);
    // The file's own name may not be on disk yet.
    DocumentFiles.forceFolder(layout.root(), force);
    apply(byPart, durable, force);
    clearMarks(force);
  }

  /** Not all or none, and so without the redo log, for whose lock all callers would wait. */
  void commitApart(Map<String, Change> changes) throws IOException {
    Map<String, Map<String, Change>> byPart = byPart(changes);
    require(byPart.keySet());
    apply(byPart, false, false);
  }

  Segment segment(String part) throws IOException {
    require(List.of(part));
    Segment segment = segments.get(part);
    if (segment == null) {
      segment = new Segment(layout.segment(part), sync);
      segments.put(part, segment);
    }
    return segment;
  }

  /** Moves version 1's files of these keys into their segment, which has the last word. */
  void move(String part, List<String> keys) throws IOException {
    Map<String, Change> unmoved = new LinkedHashMap<>();
    for (String key : keys) {
      Change change = segment(part).get(key) == null ? read(key) : null;
      if (change != null && change.value() != null) {
        unmoved.put(key, change);
      }
    }
    segment(part).commit(unmoved, sync);
    for (String key : keys) {
      deleteUnmoved(key, false);
    }
    rewriteIfNeeded(part);
  }

  /** Leaves only the newest revisions in a segment's file. */
  void rewrite(String part) throws IOException {
    segment(part).rewrite(hasUnmoved(part));
  }

  private void close(String part) {
    closeQuietly(segments.remove(part));
    closeQuietly(locks.remove(part));
    if (part.equals(FILES)) {
      seen.clear();
    }
  }

  static void closeQuietly(@Nullable Closeable file) {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      // Every write has been made and checked by now, and the other locks must still be let go.
    }
  }

  /** Not after a failure, which may leave a segment's fields behind its file. */
  private void keepOpen(String part) {
    LockFile lock = Objects.requireNonNull(locks.get(part));
    Segment segment = segments.get(part);
    if (segment != null && segment.mayStayOpen() && lock.unlock()) {
      locks.remove(part);
      segments.remove(part);
      idle.put(part, new IdleParts.OpenPart(lock, segment));
    }
  }

  private void apply(Map<String, Map<String, Change>> byPart, boolean replaceFiles, boolean force)
      throws IOException {
    for (Map.Entry<String, Map<String, Change>> inPart : byPart.entrySet()) {
      String part = inPart.getKey();
      if (!part.equals(FILES)) {
        segment(part).commit(inPart.getValue(), force);
        rewriteIfNeeded(part);
      }
      for (Map.Entry<String, Change> change : inPart.getValue().entrySet()) {
        String key = change.getKey();
        if (part.equals(FILES)) {
          DocumentRevisions before =
              replaceFiles
                  ? DocumentRevisions.NONE
                  : seen.getOrDefault(key, DocumentRevisions.NONE);
          files.write(key, change.getValue(), before, force);
        } else if (change.getValue().value() == null) {
          deleteUnmoved(key, force);
        }
      }
    }
  }

  private void rewriteIfNeeded(String part) throws IOException {
    Segment segment = segment(part);
    try {
      if (segment.needsRewriting()) {
        rewrite(part);
      }
    } catch (IOException | StoreException noRoomOrDamaged) {
      // The change itself is made, and must not be reported as failed. The next one tries again.
    }
  }

  private void deleteUnmoved(String key, boolean force) throws IOException {
    files.write(unmovedKey(key), DocumentRevisions.NONE.latest(), DocumentRevisions.NONE, force);
  }

  private boolean hasUnmoved(String part) {
    return layout.root().resolve(StoreLayout.unmoved(StoreLayout.folderOf(part))).toFile().exists();
  }

  private static String unmovedKey(String key) {
    int slash = key.indexOf('/');
    return StoreLayout.unmoved(key.substring(0, slash)) + key.substring(slash);
  }

  /** The redo log goes first: a mark without it only makes the next writer look. */
  private void clearMarks(boolean force) throws IOException {
    redo().clear(force);
    for (LockFile lock : locks.values()) {
      if (!lock.isEmpty()) {
        lock.file.setLength(0);
      }
    }
  }

  private RedoLog redo() {
    if (locks.get(FILES) instanceof RedoLog redo) {
      return redo;
    }
    throw new MoreNeeded(List.of(FILES));
  }

  private void require(Collection<String> parts) {
    if (!locks.keySet().containsAll(parts)) {
      throw new MoreNeeded(parts.stream().filter(part -> !locks.containsKey(part)).toList());
    }
  }

  private static Map<String, Map<String, Change>> byPart(Map<String, Change> changes) {
    Map<String, Map<String, Change>> byPart = new LinkedHashMap<>();
    changes.forEach(
        (key, change) ->
            byPart
                .computeIfAbsent(StoreLayout.partOf(key), unused -> new LinkedHashMap<>())
                .put(key, change));
    return byPart;
  }
}
