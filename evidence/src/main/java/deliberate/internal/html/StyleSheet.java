package deliberate.internal.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.journal.format.Sha256;
import gg.jte.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Objects;

/** The style sheet that each page carries. */
public final class StyleSheet {
  public static final String TEXT = read("/deliberate/replay.css");

  /** For a {@code style} element, where nothing is escaped. It is the only text written raw. */
  public static final Content INLINE = out -> out.writeContent(TEXT);

  /** Allows this style sheet and nothing else. */
  public static final String CONTENT_SECURITY_POLICY =
      "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-"
          + Base64.getEncoder().encodeToString(Sha256.create().digest(TEXT.getBytes(UTF_8)))
          + "'";

  private StyleSheet() {}

  /** A text file of this jar. */
  public static String read(String name) {
    try (InputStream in =
        Objects.requireNonNull(StyleSheet.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
