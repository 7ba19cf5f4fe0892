package deliberate.internal.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.journal.RunChangeList;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the run files that an index has not read as they are now.
 *
 * <p>Writers name the files that they make or delete in the {@link RunChangeList}, and files with
 * no seal are looked at each time. If the folder has changed in a way that the list does not
 * account for, every file's size and time is compared with the index's.
 */
final class FolderChanges {
  /** Up to this many files, comparing them all costs too little to avoid. */
  private static final int FEW_RUNS = 1_000;

  /** A longer list is begun anew, for which every file must be compared. */
  private static final int MAX_LIST_BYTES = 32 << 20;

  /**
   * Longer than a tick of the clock that stamps files, and than a writer takes to add its entry.
   */
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private static final int BATCH = 10_000;

  /** A queued run keeps its id, since another process may be reading the queue up to that id. */
  private static final String QUEUE = "INSERT OR IGNORE INTO deliberate_index_changes (name) ";

  private final RunSource source;

  /** Null unless the index is in the data folder, where writers find it. */
  private final @Nullable Path list;

  FolderChanges(RunSource source, Path indexFolder) {
    this.source = source;
    Path known =
        source instanceof RunFolder runs ? runs.folder().resolveSibling(RunChangeList.FILE) : null;
    list = known != null && indexFolder.equals(known.getParent()) ? known : null;
  }

  /** Returns whether every file was looked at. */
  boolean find(IndexSession sql, boolean thorough) throws SQLException, IOException {
    boolean restart = thorough || !followList(sql);
    boolean all = restart || (sql.state("runs") <= FEW_RUNS && queued(sql) <= FEW_RUNS);
    if (all) {
      compareAll(sql, restart);
    } else {
      compareUnsealed(sql);
    }
    return all;
  }

  /** A hash of a file's name, size and time; 0 if it is gone. */
  long stamp(String name) throws IOException {
    if (!(source instanceof RunFolder runs)) {
      try (InputStream run = source.open(name)) {
        return stamp(name, run.transferTo(OutputStream.nullOutputStream()), 0);
      } catch (NoSuchFileException e) {
        return 0;
      }
    }
    try {
      return stamp(
          name, Files.readAttributes(runs.folder().resolve(name), BasicFileAttributes.class));
    } catch (FileSystemException | InvalidPathException e) {
      return 0;
    }
  }

  private static long stamp(String name, BasicFileAttributes file) {
    long time = file.lastModifiedTime().to(TimeUnit.NANOSECONDS);
    return stamp(name, file.size(), RunTerms.mix(time) + Objects.hashCode(file.fileKey()));
  }

  private static long stamp(String name, long size, long time) {
    return RunTerms.mix(RunTerms.mix(RunTerms.hash(name) + size) + time);
  }

  /** It stops counting once they are more than a few. */
  private static long queued(IndexSession sql) throws SQLException {
    return sql.number(
        "SELECT count(*) FROM (SELECT 1 FROM deliberate_index_changes LIMIT ?)", FEW_RUNS + 1);
  }

  /** Queues the list's new runs. Returns false if they do not account for the folder's time. */
  private boolean followList(IndexSession sql) throws SQLException, IOException {
    if (!(source instanceof RunFolder runs)) {
      return false;
    }
    long known = sql.state("folder_time");
    long offset = sql.state("list_bytes");
    long changedAt = RunChangeList.changedAt(runs.folder());
    if (list == null || known < 0) {
      return changedAt == known;
    }
    for (int attempt = 0; attempt < 3; attempt++) {
      byte[] added = readList(list, offset);
      if (added == null) {
        return false;
      }
      List<RunChangeList.Entry> entries =
          new String(added, UTF_8)
              .lines()
              .map(RunChangeList.Entry::parse)
              .filter(Objects::nonNull)
              .sorted(Comparator.comparingLong(RunChangeList.Entry::before))
              .toList();
      long reached = known;
      for (RunChangeList.Entry entry : entries) {
        reached = entry.before() <= reached ? Math.max(reached, entry.after()) : reached;
      }
      // An entry past a gap is queued as well. The gap is met again on the next look.
      if (changedAt == reached || (known <= changedAt && changedAt < reached)) {
        if (added.length > 0) {
          sql.lock();
          queue(sql, entries.stream().map(RunChangeList.Entry::name).toList());
          // Another process may have read the list meanwhile, or begun it anew.
          if (sql.state("folder_time") == known && sql.state("list_bytes") == offset) {
            remember(sql, reached, offset + added.length);
          }
        }
        return true;
      }
      LockSupport.parkNanos(PAUSE_NANOS);
      changedAt = RunChangeList.changedAt(runs.folder());
    }
    return false;
  }

  /** The whole lines after the offset, or null if the list must be begun anew. */
  private static byte @Nullable [] readList(Path list, long offset) throws IOException {
    try (SeekableByteChannel in = Files.newByteChannel(list)) {
      if (in.size() < offset || in.size() > MAX_LIST_BYTES) {
        return null;
      }
      byte[] bytes = Channels.newInputStream(in.position(offset)).readAllBytes();
      int whole = bytes.length;
      while (whole > 0 && bytes[whole - 1] != '\n') {
        whole--;
      }
      return Arrays.copyOf(bytes, whole);
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  private void compareUnsealed(IndexSession sql) throws SQLException, IOException {
    List<String> changed = new ArrayList<>();
    for (Map.Entry<String, Long> run :
        sql.query(
            "SELECT name, stamp FROM deliberate_index_runs WHERE state <> 'SEALED'",
            row -> Map.entry(row.getString(1), row.getLong(2)))) {
      if (stamp(run.getKey()) != run.getValue()) {
        changed.add(run.getKey());
      }
    }
    if (!changed.isEmpty()) {
      sql.lock();
      queue(sql, changed);
    }
  }

  /** With {@code restart}, the list is begun anew. It needs eight bytes of memory for each run. */
  private void compareAll(IndexSession sql, boolean restart) throws SQLException, IOException {
    sql.lock();
    if (restart && source instanceof RunFolder runs) {
      if (list != null) {
        // Emptied in place, so that a writer never finds it missing.
        Files.write(Files.exists(list) ? list : OwnerOnlyFiles.createFile(list), new byte[0]);
      }
      remember(sql, RunChangeList.changedAt(runs.folder()), 0);
      // A later change within the same tick would leave that time as it is.
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    long[] stamps = sql.numbers("SELECT stamp FROM deliberate_index_runs ORDER BY stamp");
    BitSet seen = new BitSet(stamps.length);
    List<@Nullable Object[]> batch = new ArrayList<>();
    sql.script("CREATE TEMP TABLE IF NOT EXISTS found (name text)");
    try (Stream<Map.Entry<String, Long>> files = stampAll()) {
      for (Iterator<Map.Entry<String, Long>> each = files.iterator(); each.hasNext(); ) {
        Map.Entry<String, Long> file = each.next();
        int at = Arrays.binarySearch(stamps, file.getValue());
        if (at >= 0) {
          seen.set(at);
        } else if (batch.add(IndexSession.row(file.getKey())) && batch.size() == BATCH) {
          sql.batch("INSERT INTO found VALUES (?)", batch);
          batch.clear();
        }
      }
    }
    sql.batch("INSERT INTO found VALUES (?)", batch);
    for (int at = seen.nextClearBit(0); at < stamps.length; at = seen.nextClearBit(at + 1)) {
      sql.update(
          "INSERT INTO found SELECT name FROM deliberate_index_runs WHERE stamp = ?", stamps[at]);
    }
    sql.script(QUEUE + "SELECT name FROM found ORDER BY name; DELETE FROM found");
  }

  @SuppressWarnings("StreamResourceLeak") // The caller closes it.
  private Stream<Map.Entry<String, Long>> stampAll() throws IOException {
    if (source instanceof RunFolder runs) {
      return runs.files()
          .map(file -> Map.entry(file.getKey(), stamp(file.getKey(), file.getValue())));
    }
    return source.list().stream()
        .map(run -> Map.entry(run.name(), stamp(run.name(), run.size(), 0)));
  }

  private static void queue(IndexSession sql, List<String> names) throws SQLException {
    sql.batch(QUEUE + "VALUES (?)", names.stream().map(name -> IndexSession.row(name)).toList());
  }

  private static void remember(IndexSession sql, long folderTime, long listBytes)
      throws SQLException {
    sql.update(
        "UPDATE deliberate_index_state SET folder_time = ?, list_bytes = ?", folderTime, listBytes);
  }
}
