package deliberate.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.journal.format.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** {@code CHECKSUMS.txt}, in the form that {@code sha256sum} reads. */
final class Checksums {
  static final String FILE = "CHECKSUMS.txt";

  /** Ed25519 needs the whole list in memory. */
  static final int MAX_BYTES = 1 << 30;

  private static final long OTHER_HEAP = 32 << 20;

  private Checksums() {}

  static String line(String hash, String path) {
    return hash + "  " + path + "\n";
  }

  /** What the lines of a run and of its page add to the list. */
  static long mostBytesOfRun(String name) {
    return 2L * (line("", "replay/.html").length() + 64 + name.getBytes(UTF_8).length);
  }

  /** What to do if the heap has no room for this much, or null if it has. */
  static @Nullable String heapAdvice(long bytes) {
    long needed = bytes + OTHER_HEAP;
    return needed <= Runtime.getRuntime().maxMemory()
        ? null
        : "Java needs a larger heap; start it with -Xmx" + ((needed + needed / 4) >> 20) + "m";
  }

  /** The path in a line of a list that has been verified. */
  static String pathIn(String line) {
    return line.substring(line.indexOf(' ') + 2);
  }

  /** Whether the path stays inside the pack on every system, and needs no escape in the list. */
  static boolean isPlain(String path) {
    for (String part : path.split("/", -1)) {
      if (part.isEmpty() || part.equals(".") || part.equals("..")) {
        return false;
      }
    }
    return path.chars().noneMatch(c -> c < ' ' || c == '\\' || c == ':');
  }

  static String of(Path file) throws IOException {
    return of(Files.newInputStream(file), OutputStream.nullOutputStream());
  }

  /** Copies the stream, closes it, and returns the hash of what passed. */
  static String of(InputStream in, OutputStream copy) throws IOException {
    try (var hashing = new DigestInputStream(in, Sha256.create())) {
      hashing.transferTo(copy);
      return HexFormat.of().formatHex(hashing.getMessageDigest().digest());
    }
  }
}
