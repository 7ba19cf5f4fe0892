package deliberate.internal.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.file.AppendFile;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.json.JsonLine;
import deliberate.internal.signing.SealSignature;
import deliberate.internal.signing.SigningKey;
import java.io.IOException;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** Appends lines to a run file, each with its {@code seq} and the hash of the one before. */
public final class HashChain {

  private static final byte[] HEX = "0123456789abcdef".getBytes(UTF_8);

  private final AppendFile file;
  private final MessageDigest digest = Sha256.create();
  private final @Nullable String previousRun;
  private long lines;
  private final byte[] lastHash = new byte[64];

  public HashChain(AppendFile file, @Nullable String previousRun) {
    this.file = file;
    this.previousRun = previousRun;
  }

  /** Goes on after lines that another process wrote. */
  public void resume(long count, byte[] lastLine) {
    lines = count;
    hash(lastLine, lastLine.length);
  }

  /** Appends an object given without its closing brace, and returns the file's new length. */
  public long append(JsonLine open) throws IOException {
    int size = open.size();
    try {
      return write(link(open));
    } finally {
      // After a failed write the same line comes again.
      open.cutTo(size);
    }
  }

  public long seal(JsonLine open, @Nullable SigningKey key) throws IOException {
    JsonLine line = link(open);
    return write(key == null ? line : JsonLine.of(SealSignature.sign(line.toString(), key)));
  }

  /** The hash of the last line, in hex. */
  public String lastHash() {
    return new String(lastHash, UTF_8);
  }

  private JsonLine link(JsonLine open) {
    if (lines > 0) {
      return open.ascii(",\"seq\":")
          .ascii(Long.toString(lines + 1))
          .ascii(",\"prev_hash\":\"")
          .add(lastHash)
          .ascii("\"}");
    }
    return open.add(previousRun == null ? "" : ",\"previous_run_id\":\"" + previousRun + "\"")
        .ascii(",\"seq\":")
        .add("1}");
  }

  private long write(JsonLine line) throws IOException {
    line.add('\n');
    long length = file.append(line.bytes(), line.size());
    hash(line.bytes(), line.size() - 1);
    lines++;
    return length;
  }

  private void hash(byte[] line, int size) {
    digest.update(line, 0, size);
    byte[] hash = digest.digest();
    for (int i = 0; i < hash.length; i++) {
      lastHash[2 * i] = HEX[(hash[i] >> 4) & 15];
      lastHash[2 * i + 1] = HEX[hash[i] & 15];
    }
  }
}
