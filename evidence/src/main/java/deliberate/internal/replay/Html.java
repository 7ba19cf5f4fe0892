package deliberate.internal.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.journal.format.Sha256;
import deliberate.internal.text.VisibleText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Objects;

/**
 * Streams a page. Markup comes only from literal templates, and every value that fills a {@code {}}
 * is escaped: there is no way to write a value raw.
 */
public final class Html {
  /** The style sheet that each page carries. */
  public static final String STYLE = resource("/deliberate/replay.css");

  /** Allows that style sheet and nothing else. A server may send it as a header too. */
  public static final String CONTENT_SECURITY_POLICY =
      "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-"
          + Base64.getEncoder().encodeToString(Sha256.create().digest(STYLE.getBytes(UTF_8)))
          + "'";

  private final Writer out;

  public Html(Writer out) {
    this.out = out;
  }

  /** A file name as one segment of a link. */
  public static String segment(String name) {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20");
  }

  /** Starts a self-contained page. */
  public void begin(String title) throws IOException {
    add(
        """
        <!doctype html>
        <html lang="en"><head><meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="{}">
        <title>{}</title>
        <style>""",
        CONTENT_SECURITY_POLICY,
        title);
    out.write(STYLE);
    add("</style></head><body><main>\n");
  }

  public void end() throws IOException {
    add("</main></body></html>\n");
  }

  /** Writes a literal template, whose holes stand in text or inside double quotes. */
  public void add(String template, Object... values) throws IOException {
    int from = 0;
    for (Object value : values) {
      int hole = template.indexOf("{}", from);
      out.write(template, from, hole - from);
      out.write(
          VisibleText.block(value.toString())
              .replace("&", "&amp;")
              .replace("<", "&lt;")
              .replace(">", "&gt;")
              .replace("\"", "&quot;"));
      from = hole + 2;
    }
    out.write(template, from, template.length() - from);
  }

  private static String resource(String name) {
    try (InputStream in = Objects.requireNonNull(Html.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
