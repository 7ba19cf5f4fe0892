package deliberate.internal.store;

import static deliberate.internal.store.StoreLayout.FILES;

import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.store.LockedParts.Work;
import deliberate.internal.store.StoreException.Damaged;
import deliberate.internal.store.Transaction.Change;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The store of one machine: a folder that is laid out as {@link StoreLayout} says. */
public final class FileStore implements Store {
  private static final int BATCH = 1_000;
  private static final String MOVED =
      "This folder's documents are now in segments/. This file keeps release 0.1.0 from taking them to be absent.\n";

  private final Path root;
  private final StoreLayout layout;
  private final DocumentFiles files;
  private final boolean sync;
  private final IdleParts idle;

  /** Touches nothing until it is used. With {@code sync} off, nothing is forced to disk. */
  public FileStore(Path root, boolean sync) {
    this.root = root;
    this.layout = new StoreLayout(root);
    this.files = new DocumentFiles(root);
    this.sync = sync;
    idle = new IdleParts(root);
  }

  @Override
  public @Nullable String get(String key) {
    String part = StoreLayout.partOf(key);
    if (!part.equals(FILES)) {
      return exists() ? locked(List.of(part), parts -> parts.read(key)).value() : null;
    }
    finishCommitted();
    return unchecked(() -> files.read(key)).latest().value();
  }

  @Override
  public SortedMap<String, String> list(String folder, int limit) {
    SortedMap<String, String> found = new TreeMap<>();
    Iterator<String> names = names(folder, Set.of()).sorted().iterator();
    while (found.size() < limit && names.hasNext()) {
      read(folder, names.next(), found::put);
    }
    return found;
  }

  @Override
  public void forEach(String folder, BiConsumer<String, String> reader) {
    forEachAbout(folder, Set.of(), reader);
  }

  @Override
  public void forEachAbout(String folder, Set<String> subjects, BiConsumer<String, String> reader) {
    names(folder, subjects).forEach(name -> read(folder, name, reader));
  }

  @Override
  public <T extends @Nullable Object> T transact(Function<Transaction, T> work) {
    return this.<T>locked(
        List.of(),
        parts -> {
          Transaction transaction = begin(parts);
          T result = work.apply(transaction);
          parts.commit(transaction.changes(), transaction.isDurable());
          return result;
        });
  }

  @Override
  public <T> T count(Function<Transaction, T> work) {
    return locked(List.of(), counting(work));
  }

  @Override
  public ChangeResult countAndChangeIf(
      String key,
      @Nullable String expected,
      Map<String, Change> changes,
      @Nullable Predicate<Transaction> count) {
    return locked(
        List.of(StoreLayout.partOf(key)),
        parts -> {
          if (!Objects.equals(parts.read(key).value(), expected)) {
            return ChangeResult.OVERTAKEN;
          }
          // Many calls wait for a total, so it is let go before the larger write.
          if (count != null && !locked(parts, List.of(), counting(count::test))) {
            return ChangeResult.UNCOUNTED;
          }
          parts.commit(changes, false);
          return ChangeResult.MADE;
        });
  }

  @Override
  public void sweep(Instant now) {
    List<Runnable> steps = new ArrayList<>(List.of(() -> sweepFiles("", now)));
    for (String folder : StoreLayout.SEGMENTED) {
      steps.add(() -> moveIntoSegments(folder));
      steps.add(() -> Damaged.passing(layout.parts(folder), part -> sweepSegment(part, now)));
    }
    Damaged.passing(steps, Runnable::run);
  }

  @Override
  public void dropOldRevisions() {
    for (String folder : StoreLayout.SEGMENTED) {
      for (String part : layout.parts(folder)) {
        locked(
            List.of(part),
            parts -> {
              parts.rewrite(part);
              return true;
            });
      }
    }
  }

  @Override
  public boolean exists() {
    return root.toFile().exists();
  }

  @Override
  public boolean isSharedWithOlderReleases() {
    return false;
  }

  @Override
  public String location() {
    return root.toString();
  }

  @Override
  public void close() {
    idle.closeAll();
  }

  private Transaction begin(LockedParts parts) {
    return new Transaction(key -> unchecked(() -> parts.read(key)).value());
  }

  private <T> Work<T> counting(Function<Transaction, T> work) {
    return parts -> {
      Transaction transaction = begin(parts);
      T result = work.apply(transaction);
      parts.commitApart(transaction.changes());
      return result;
    };
  }

  /** Runs the work with these parts locked, and again with more if it turns out to need them. */
  private <T extends @Nullable Object> T locked(List<String> expected, Work<T> work) {
    try {
      return locked(new LockedParts(layout, sync, idle), expected, work);
    } catch (IOException e) {
      throw failure(e);
    } finally {
      idle.closeOnceUnreachable(this);
    }
  }

  /** The same, inside other work. That starts again if a part must be locked before its own. */
  private <T extends @Nullable Object> T locked(
      LockedParts parts, List<String> expected, Work<T> work) throws IOException {
    SortedSet<String> needed = new TreeSet<>(expected);
    while (true) {
      for (String part : needed) {
        prepare(part, parts);
      }
      try {
        return parts.holding(needed.iterator(), work);
      } catch (LockedParts.MoreNeeded more) {
        needed.addAll(more.parts);
        if (!parts.mayLock(needed.first())) {
          throw more;
        }
      }
    }
  }

  private void prepare(String part, LockedParts parts) throws IOException {
    if (part.equals(FILES)) {
      createRoot();
    } else if (!idle.has(part) && !root.resolve(StoreLayout.folderOf(part)).toFile().isFile()) {
      if (!parts.mayLock(FILES)) {
        throw new LockedParts.MoreNeeded(List.of(part));
      }
      createRoot();
      // No recovery here: what the redo log holds may need the very segments that are being made.
      synchronized (idle.monitor(FILES)) {
        try (LockFile lock = new LockFile(layout.lock(FILES))) {
          lock.lock(System.nanoTime() + LockFile.PATIENCE.toNanos());
          beginSegments(StoreLayout.folderOf(part));
        }
      }
    }
  }

  /**
   * Sets version 1's files aside, where they are still read, in a time that their number does not
   * change.
   */
  private void beginSegments(String folder) throws IOException {
    Path old = root.resolve(folder);
    if (Files.isDirectory(old)) {
      Files.move(old, root.resolve(StoreLayout.unmoved(folder)), StandardCopyOption.ATOMIC_MOVE);
    }
    files.createBelowRoot(layout.segments());
    files.replace(old, MOVED, sync);
  }

  private void moveIntoSegments(String folder) {
    String unmoved = StoreLayout.unmoved(folder);
    if (Files.isDirectory(root.resolve(folder))) {
      locked(List.of(StoreLayout.partOf(folder + "/any")), parts -> true);
    }
    Map<String, List<String>> keys =
        unchecked(() -> files.documents(unmoved)).stream()
            .map(name -> folder + "/" + name)
            .collect(Collectors.groupingBy(StoreLayout::partOf));
    Damaged.passing(
        keys.entrySet(),
        part ->
            inBatches(
                part.getKey(),
                part.getValue(),
                (parts, batch) -> parts.move(part.getKey(), batch)));
    // It stays if something else is in it.
    root.resolve(unmoved).toFile().delete();
  }

  private void sweepSegment(String part, Instant now) {
    inBatches(
        part,
        locked(List.of(part), parts -> parts.segment(part).keysLapsedBefore(now)),
        (parts, batch) -> {
          Map<String, Change> deletions = new LinkedHashMap<>();
          for (String key : batch) {
            if (hasLapsed(parts.read(key), now)) {
              deletions.put(key, DocumentRevisions.NONE.latest());
            }
          }
          parts.commit(deletions, false);
        });
  }

  private interface Batch {
    void run(LockedParts parts, List<String> keys) throws IOException;
  }

  /** So that no call waits long for the part's lock. */
  private void inBatches(String part, List<String> keys, Batch work) {
    for (int from = 0; from < keys.size(); from += BATCH) {
      List<String> batch = keys.subList(from, Math.min(from + BATCH, keys.size()));
      locked(
          List.of(part),
          parts -> {
            work.run(parts, batch);
            return true;
          });
    }
  }

  private void sweepFiles(String path, Instant now) {
    if (path.endsWith(DocumentFiles.SUFFIX)) {
      String key = DocumentFiles.withoutSuffix(path);
      if (hasLapsed(unchecked(() -> files.read(key)).latest(), now)) {
        locked(
            List.of(FILES),
            parts -> {
              parts.commit(
                  hasLapsed(parts.read(key), now)
                      ? Map.of(key, DocumentRevisions.NONE.latest())
                      : Map.of(),
                  false);
              return true;
            });
      }
    } else if (!path.contains(".")
        && !StoreLayout.SEGMENTED.contains(path)
        && Files.isDirectory(root.resolve(path))) {
      String prefix = path.isEmpty() ? "" : path + "/";
      Damaged.passing(unchecked(() -> files.names(path)), name -> sweepFiles(prefix + name, now));
    }
  }

  private static boolean hasLapsed(Change document, Instant now) {
    return document.keepUntil() != null && document.keepUntil().isBefore(now);
  }

  private Stream<String> names(String folder, Set<String> subjects) {
    finishCommitted();
    String top = folder.split("/", 2)[0];
    if (!StoreLayout.SEGMENTED.contains(top)) {
      return unchecked(() -> files.documents(folder)).stream();
    }
    moveIntoSegments(top);
    return layout.parts(top).stream()
        .flatMap(
            part ->
                locked(List.of(part), parts -> parts.segment(part).keysAbout(subjects)).stream())
        .filter(key -> key.startsWith(folder + "/") && key.lastIndexOf('/') == folder.length())
        .map(key -> key.substring(folder.length() + 1));
  }

  private void read(String folder, String name, BiConsumer<String, String> reader) {
    String value = get(folder + "/" + name);
    if (value != null) {
      reader.accept(name, value);
    }
  }

  private void finishCommitted() {
    if (layout.lock(FILES).toFile().length() > 0) {
      locked(List.of(FILES), parts -> true);
    }
  }

  /** The folder above may be open to all, as a volume is; the runs are the application's own. */
  private void createRoot() throws IOException {
    Path runs = root.resolveSibling("runs");
    if (!Files.isDirectory(root)) {
      OwnerOnlyFiles.createFolders(root, Files.isDirectory(runs) ? runs : root.resolveSibling(""));
    }
  }

  private interface Reading<T> {
    T run() throws IOException;
  }

  private <T> T unchecked(Reading<T> reading) {
    try {
      return reading.run();
    } catch (IOException e) {
      throw failure(e);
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
