package deliberate.internal.store;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.OwnerOnlyFiles;
import deliberate.internal.store.Transaction.Change;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One file that holds many documents. Use it only under its lock, after {@link #refresh}.
 *
 * <p>After a header comes a hash table, and then {@link SegmentRecord}s, which are only ever
 * appended. A slot of the table points at the newest record whose key has that hash, and each
 * record at the one before, so a look-up needs no index in memory. The records are the truth: after
 * a writer's death or a power cut, the table is made again from them.
 */
final class Segment implements Closeable {
  private static final long MAGIC = ByteBuffer.wrap("DLBSTOR2".getBytes(US_ASCII)).getLong();
  private static final int HEADER = 64;
  private static final int FEWEST_SLOTS = 4_096;
  private static final int MOST_SLOTS = 1 << 22;
  private static final long LEAST_WASTE = 1 << 20;
  private static final int LONGEST_REMEMBERED = 4_096;

  private final Path path;
  private final boolean sync;
  private RandomAccessFile file;
  private @Nullable Object fileKey;
  private int slots;

  /** Where the records that the table knows of end. */
  private long linked;

  /** Where the records that were forced to disk end. A bad one before this is damage. */
  private long forced;

  private long wasted;
  private long records;

  /** A conversation's calls come one after another, and each reads what the last one wrote. */
  private @Nullable Written last;

  private record Written(SegmentRecord record, Change change) {}

  /** The table points at something that is not a record. */
  private static final class BrokenChain extends IOException {}

  private interface Work<T> {
    T run() throws IOException;
  }

  private interface Filter {
    boolean takes(SegmentRecord record) throws IOException;
  }

  Segment(Path path, boolean sync) throws IOException {
    this.path = path;
    this.sync = sync;
    if (!path.toFile().exists()) {
      install(draft(FEWEST_SLOTS));
    }
    file = new RandomAccessFile(path.toFile(), "rw");
    try {
      fileKey = attributes().fileKey();
      catchUp(file.length());
    } catch (IOException | RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** False on Windows, where another process could not replace a file that is open. */
  boolean mayStayOpen() {
    return fileKey != null;
  }

  /** Learns what other processes have written. Returns false if the file is another one now. */
  boolean refresh() throws IOException {
    BasicFileAttributes now;
    try {
      now = attributes();
    } catch (NoSuchFileException deleted) {
      return false;
    }
    if (!now.fileKey().equals(fileKey)) {
      return false;
    }
    catchUp(now.size());
    return true;
  }

  /** Null if it has no record of this key; a deletion is a change with no value. */
  @Nullable Change get(String key) throws IOException {
    return mending(() -> Optional.ofNullable(newest(key))).orElse(null);
  }

  /** All or none. A deletion also overwrites the document's earlier revisions. */
  void commit(Map<String, Change> changes, boolean force) throws IOException {
    List<SegmentRecord> written = mending(() -> append(changes));
    link(written);
    List<SegmentRecord> deletions = new ArrayList<>();
    for (SegmentRecord record : written) {
      if (record.isDeletion()) {
        deletions.add(record);
      } else if (record.endsCommit() && record.valueLength() <= LONGEST_REMEMBERED) {
        last = new Written(record, Objects.requireNonNull(changes.get(record.key())));
      }
    }
    if (force || !deletions.isEmpty()) {
      force(force || sync);
    }
    if (!deletions.isEmpty()) {
      // Only before the forced mark may a value differ from its checksum, so the mark goes first.
      force(sync);
      for (SegmentRecord deletion : deletions) {
        erase(deletion);
      }
      force(force);
    }
  }

  /** The keys of at least the documents that are about all of these. With none, that is each. */
  List<String> keysAbout(Set<String> subjects) throws IOException {
    return subjects.isEmpty()
        ? keys(record -> true)
        : mending(
            () -> new SegmentSubjects(this, path, file).keysAbout(subjects.iterator().next()));
  }

  List<String> keysLapsedBefore(Instant time) throws IOException {
    return keys(
        record ->
            record.keepUntil() != 0 && Instant.ofEpochMilli(record.keepUntil()).isBefore(time));
  }

  /** Whether half of it is old revisions, or its chains have grown long. */
  boolean needsRewriting() {
    return (records > 2L * slots && slots < MOST_SLOTS)
        || wasted > Math.max(LEAST_WASTE, linked / 2);
  }

  /** Replaces the file with one that has only the newest revisions. */
  void rewrite(boolean keepDeletions) throws IOException {
    Path draft = draft((int) Math.max(FEWEST_SLOTS, Math.min(2 * records, MOST_SLOTS)));
    try (Segment fresh = new Segment(draft, false)) {
      for (SegmentRecord record = first(); record != null; record = next(record)) {
        if ((keepDeletions || !record.isDeletion()) && isNewest(record)) {
          fresh.copy(record, value(record));
        }
      }
      fresh.forced = fresh.linked;
      fresh.writeHeader();
    }
    SegmentSubjects.delete(path);
    file.close();
    try {
      install(draft);
    } finally {
      file = new RandomAccessFile(path.toFile(), "rw");
      fileKey = attributes().fileKey();
      last = null;
      catchUp(file.length());
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private List<String> keys(Filter wanted) throws IOException {
    return mending(
        () -> {
          List<String> keys = new ArrayList<>();
          for (SegmentRecord record = first(); record != null; record = next(record)) {
            if (!record.isDeletion() && wanted.takes(record) && isNewest(record)) {
              keys.add(record.key());
            }
          }
          return keys;
        });
  }

  private BasicFileAttributes attributes() throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class);
  }

  private void catchUp(long length) throws IOException {
    long known = linked;
    readHeader(length);
    if (linked != known) {
      last = null;
    }
    if (length != linked) {
      linkFrom(length > linked ? linked : 0);
    }
  }

  private @Nullable Change newest(String key) throws IOException {
    if (last != null && last.record().key().equals(key)) {
      return last.change();
    }
    SegmentRecord found = find(key, head(key));
    if (found == null) {
      return null;
    }
    Instant until = found.keepUntil() == 0 ? null : Instant.ofEpochMilli(found.keepUntil());
    return new Change(found.isDeletion() ? null : new String(value(found), UTF_8), until);
  }

  private List<SegmentRecord> append(Map<String, Change> changes) throws IOException {
    List<SegmentRecord> written = new ArrayList<>();
    Map<Long, Long> heads = new HashMap<>();
    var bytes = new ByteArrayOutputStream();
    long replaced = 0;
    for (Map.Entry<String, Change> entry : changes.entrySet()) {
      String key = entry.getKey();
      String text = entry.getValue().value();
      Instant until = entry.getValue().keepUntil();
      long head = head(key);
      SegmentRecord old = find(key, head);
      replaced += old == null ? 0 : old.end() - old.offset();
      byte[] value = text == null ? new byte[0] : text.getBytes(UTF_8);
      var record =
          new SegmentRecord(
              linked + bytes.size(),
              heads.getOrDefault(slot(key), head),
              until == null ? 0 : until.toEpochMilli(),
              text == null ? -1 : value.length,
              SegmentRecord.checksum(value, 0, value.length),
              written.size() == changes.size() - 1,
              key);
      heads.put(slot(key), record.offset());
      written.add(record);
      bytes.writeBytes(record.toBytes());
      bytes.writeBytes(value);
    }
    write(linked, bytes.toByteArray());
    wasted += replaced;
    return written;
  }

  private void copy(SegmentRecord old, byte[] value) throws IOException {
    var record =
        new SegmentRecord(
            linked,
            head(old.key()),
            old.keepUntil(),
            old.valueLength(),
            old.valueChecksum(),
            true,
            old.key());
    write(linked, record.toBytes());
    file.write(value);
    point(record);
  }

  private void link(List<SegmentRecord> committed) throws IOException {
    for (SegmentRecord record : committed) {
      point(record);
    }
    writeHeader();
  }

  private void point(SegmentRecord record) throws IOException {
    last = null;
    write(slot(record.key()), ByteBuffer.allocate(8).putLong(record.offset()).array());
    linked = record.end();
    records++;
  }

  /** Links each whole commit from there on, and cuts off what follows. From 0, it starts afresh. */
  private void linkFrom(long start) throws IOException {
    if (start == 0) {
      last = null;
      // Until the end, the header says that more is linked than there is, so a death starts it
      // again.
      linked = Long.MAX_VALUE;
      writeHeader();
      write(HEADER, new byte[8 * slots]);
      records = 0;
    }
    linked = Math.max(start, endOfTable());
    List<SegmentRecord> commit = new ArrayList<>();
    for (SegmentRecord record = SegmentRecord.read(file, linked);
        record != null && (record.end() <= forced || record.readValue(file) != null);
        record = SegmentRecord.read(file, record.end())) {
      commit.add(record);
      if (record.endsCommit()) {
        for (SegmentRecord whole : commit) {
          point(whole);
        }
        commit.clear();
      }
    }
    if (linked < forced || linked > file.length()) {
      throw new StoreException.Damaged(path.toString(), "what was forced to disk is not whole");
    }
    file.setLength(linked);
    writeHeader();
  }

  private <T> T mending(Work<T> work) throws IOException {
    try {
      return work.run();
    } catch (BrokenChain afterPowerCut) {
      linkFrom(0);
    }
    try {
      return work.run();
    } catch (BrokenChain e) {
      throw new StoreException.Damaged(path.toString(), "a revision does not match its checksum");
    }
  }

  private @Nullable SegmentRecord find(String key, long from) throws IOException {
    for (long at = from; at != 0; ) {
      SegmentRecord record = recordAt(at);
      if (slot(record.key()) != slot(key)) {
        throw new BrokenChain();
      } else if (record.key().equals(key)) {
        return record;
      }
      at = record.previous();
    }
    return null;
  }

  private void erase(SegmentRecord deletion) throws IOException {
    for (SegmentRecord old = find(deletion.key(), deletion.previous());
        old != null;
        old = find(deletion.key(), old.previous())) {
      write(old.valueOffset(), new byte[Math.max(old.valueLength(), 0)]);
    }
  }

  boolean isNewest(SegmentRecord record) throws IOException {
    return record.equals(find(record.key(), head(record.key())));
  }

  @Nullable SegmentRecord first() throws IOException {
    return endOfTable() < linked ? recordAt(endOfTable()) : null;
  }

  @Nullable SegmentRecord next(SegmentRecord record) throws IOException {
    return record.end() < linked ? recordAt(record.end()) : null;
  }

  SegmentRecord recordAt(long offset) throws IOException {
    if (last != null && last.record().offset() == offset) {
      return last.record();
    }
    SegmentRecord record =
        offset < endOfTable() || offset >= linked ? null : SegmentRecord.read(file, offset);
    if (record == null || record.previous() >= offset) {
      throw new BrokenChain();
    }
    return record;
  }

  private byte[] value(SegmentRecord record) throws IOException {
    byte[] value = record.readValue(file);
    if (value == null) {
      throw new BrokenChain();
    }
    return value;
  }

  private long head(String key) throws IOException {
    return last != null && last.record().key().equals(key)
        ? last.record().offset()
        : read(slot(key), 8).getLong();
  }

  private long slot(String key) {
    return HEADER + 8L * Math.floorMod((key.hashCode() * 0x9E3779B97F4A7C15L) >> 20, slots);
  }

  private long endOfTable() {
    return HEADER + 8L * slots;
  }

  private void force(boolean really) throws IOException {
    if (really) {
      file.getFD().sync();
    }
    forced = linked;
    writeHeader();
  }

  private void readHeader(long length) throws IOException {
    ByteBuffer header = length < HEADER ? ByteBuffer.allocate(HEADER) : read(0, HEADER);
    boolean isOurs = header.getLong() == MAGIC;
    slots = header.getInt();
    linked = header.getLong();
    forced = header.getLong();
    wasted = header.getLong();
    records = header.getLong();
    if (!isOurs
        || header.getInt() != SegmentRecord.checksum(header.array(), 0, header.position() - 4)) {
      throw new StoreException.Damaged(path.toString(), "it does not start as a segment does");
    }
  }

  private void writeHeader() throws IOException {
    write(0, header(slots, linked, forced, wasted, records));
  }

  private static byte[] header(int slots, long... counts) {
    ByteBuffer header = ByteBuffer.allocate(HEADER).putLong(MAGIC).putInt(slots);
    Arrays.stream(counts).forEach(header::putLong);
    return header.putInt(SegmentRecord.checksum(header.array(), 0, header.position())).array();
  }

  private Path draft(int size) throws IOException {
    Path draft = path.resolveSibling(path.getFileName() + ".draft");
    Files.deleteIfExists(draft);
    try (var out = new FileOutputStream(OwnerOnlyFiles.createFile(draft).toFile())) {
      out.write(header(size, HEADER + 8L * size, 0, 0, 0));
      out.write(new byte[8 * size]);
    }
    return draft;
  }

  private void install(Path draft) throws IOException {
    if (sync) {
      try (var written = new RandomAccessFile(draft.toFile(), "rw")) {
        written.getFD().sync();
      }
    }
    Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
    DocumentFiles.forceFolder(path.resolveSibling(""), sync);
  }

  private ByteBuffer read(long offset, int length) throws IOException {
    byte[] bytes = new byte[length];
    file.seek(offset);
    file.readFully(bytes);
    return ByteBuffer.wrap(bytes);
  }

  private void write(long offset, byte[] bytes) throws IOException {
    file.seek(offset);
    file.write(bytes);
  }
}
