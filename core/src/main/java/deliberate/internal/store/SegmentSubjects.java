package deliberate.internal.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import deliberate.internal.file.OwnerOnlyFiles;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An index of whom a segment's documents are about, in a file beside it. Only a search brings it up
 * to date, so calls pay nothing for it.
 *
 * <p>Each entry is a subject's hash and the offset of a record. The last entry is instead the
 * checksum and offset of the last record that was read, and the file's own checksum follows it. If
 * either does not match, the index is made again.
 */
record SegmentSubjects(Segment segment, Path path, RandomAccessFile records) {
  private static final int ENTRY = 4 + 8;
  private static final Pattern ABOUT = Pattern.compile("\"about\":\\[\"([^]]*)\"]");

  /** Every search finds a document that cannot be read, so that reading it reports the damage. */
  private static final String ANYONE = "";

  /** For a segment whose records are about to move. */
  static void delete(Path segment) throws IOException {
    Files.deleteIfExists(indexOf(segment));
  }

  /** It may also give other keys, and those of documents that have been deleted since. */
  List<String> keysAbout(String subject) throws IOException {
    ByteBuffer entries = ByteBuffer.wrap(upToDate());
    Set<String> keys = new TreeSet<>();
    for (int at = 0; at < entries.limit() - ENTRY - 4; at += ENTRY) {
      if (entries.getInt(at) == subject.hashCode() || entries.getInt(at) == ANYONE.hashCode()) {
        keys.add(segment.recordAt(entries.getLong(at + 4)).key());
      }
    }
    return List.copyOf(keys);
  }

  private byte[] upToDate() throws IOException {
    byte[] stored = read();
    SegmentRecord last = lastRead(stored);
    SegmentRecord record = last == null ? segment.first() : segment.next(last);
    if (record == null) {
      return last == null ? new byte[0] : stored;
    }
    var bytes = new ByteArrayOutputStream();
    var out = new DataOutputStream(bytes);
    out.write(stored, 0, last == null ? 0 : stored.length - ENTRY - 4);
    Set<Map.Entry<String, Integer>> added = new HashSet<>();
    do {
      for (String subject : subjectsOf(record)) {
        if (added.add(Map.entry(record.key(), subject.hashCode()))) {
          out.writeInt(subject.hashCode());
          out.writeLong(record.offset());
        }
      }
      last = record;
      record = segment.next(record);
    } while (record != null);
    out.writeInt(Arrays.hashCode(last.toBytes()));
    out.writeLong(last.offset());
    out.writeInt(SegmentRecord.checksum(bytes.toByteArray(), 0, bytes.size()));
    write(bytes);
    return bytes.toByteArray();
  }

  private List<String> subjectsOf(SegmentRecord record) throws IOException {
    byte[] value = record.readValue(records);
    if (value == null) {
      return segment.isNewest(record) ? List.of(ANYONE) : List.of();
    }
    Matcher about = ABOUT.matcher(new String(value, ISO_8859_1));
    return about.find() ? List.of(about.group(1).split("\",\"", -1)) : List.of();
  }

  /** Null unless the index is whole, and the segment still has that record in that place. */
  private @Nullable SegmentRecord lastRead(byte[] index) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(index);
    int end = index.length - 4;
    if (end < ENTRY || bytes.getInt(end) != SegmentRecord.checksum(index, 0, end)) {
      return null;
    }
    SegmentRecord last = SegmentRecord.read(records, bytes.getLong(end - 8));
    return last != null && Arrays.hashCode(last.toBytes()) == bytes.getInt(end - ENTRY)
        ? last
        : null;
  }

  private byte[] read() throws IOException {
    if (!Files.exists(indexOf(path))) {
      return new byte[0];
    }
    try (InputStream in = new FileInputStream(indexOf(path).toFile())) {
      return in.readAllBytes();
    }
  }

  private void write(ByteArrayOutputStream index) {
    try {
      delete(path);
      try (OutputStream out =
          new FileOutputStream(OwnerOnlyFiles.createFile(indexOf(path)).toFile())) {
        index.writeTo(out);
      }
    } catch (IOException noRoom) {
      // An erasure must work on a full disk. The next one reads the whole segment again.
    }
  }

  private static Path indexOf(Path segment) {
    return segment.resolveSibling(segment.getFileName() + ".index");
  }
}
