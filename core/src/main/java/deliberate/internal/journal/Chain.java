package deliberate.internal.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.signing.SealSignature;
import deliberate.internal.signing.SigningKey;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** Appends lines to a run file, each with its {@code seq} and the hash of the one before. */
final class Chain {
  private final AppendFile file;
  private final MessageDigest digest = Sha256.create();
  private final @Nullable String previousRun;
  private long lines;
  private String lastHash = "";

  Chain(AppendFile file, @Nullable String previousRun) {
    this.file = file;
    this.previousRun = previousRun;
  }

  /** Goes on after lines that another process wrote. */
  void resume(long count, byte[] lastLine) {
    lines = count;
    lastHash = Sha256.hex(lastLine);
  }

  /** Appends an object given without its closing brace, and returns the file's new length. */
  long append(String open) throws IOException {
    return write(open + link() + "}\n");
  }

  long seal(String open, @Nullable SigningKey key) throws IOException {
    String line = open + link() + "}";
    return write((key == null ? line : SealSignature.sign(line, key)) + "\n");
  }

  private String link() {
    if (lines > 0) {
      return ",\"seq\":" + (lines + 1) + ",\"prev_hash\":\"" + lastHash + "\"";
    }
    return (previousRun == null ? "" : ",\"previous_run_id\":\"" + previousRun + "\"")
        + ",\"seq\":1";
  }

  private long write(String line) throws IOException {
    byte[] bytes = line.getBytes(UTF_8);
    long length = file.append(bytes, bytes.length);
    digest.update(bytes, 0, bytes.length - 1);
    lastHash = HexFormat.of().formatHex(digest.digest());
    lines++;
    return length;
  }
}
