package deliberate.internal.signing;

import java.nio.file.Path;

/** A key that cannot be used. The message gives the file, the cause and the fix. */
public final class KeyFileException extends IllegalArgumentException {

  KeyFileException(Path file, String causeAndFix) {
    super(file + ": " + causeAndFix);
  }
}
