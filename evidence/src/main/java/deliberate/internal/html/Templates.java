package deliberate.internal.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.text.VisibleText;
import gg.jte.Content;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.TemplateException;
import gg.jte.html.OwaspHtmlTemplateOutput;
import gg.jte.output.WriterOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Streams pages from the templates that the build compiled. jte escapes each value for its place in
 * the markup, and hidden characters are spelled out first.
 */
public final class Templates {
  private static final TemplateEngine ENGINE = engine();

  private Templates() {}

  /**
   * A template with its parameters, to {@link #write} or to put inside another.
   *
   * @param name its path under {@code src/main/jte}
   */
  public static Content fill(String name, Map<String, Object> parameters) {
    return out -> ENGINE.render(name, parameters, out);
  }

  /** Writes a page as it is filled, so that a long one is never held whole. */
  public static void write(Content page, Writer out) throws IOException {
    try {
      page.writeTo(
          new OwaspHtmlTemplateOutput(new WriterOutput(out)) {
            @Override
            public void writeUserContent(@Nullable String value) {
              super.writeUserContent(value == null ? "" : VisibleText.block(value));
            }
          });
    } catch (TemplateException e) {
      // jte wraps even a full disk or heap, which callers tell apart and explain.
      Throwable cause = e;
      while (cause instanceof TemplateException || cause instanceof UncheckedIOException) {
        cause = cause.getCause();
      }
      if (cause instanceof IOException io) {
        throw io;
      }
      if (cause instanceof Error error) {
        throw error;
      }
      throw e;
    }
  }

  /** A name or value as one segment of a link. */
  public static String segment(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** jte keeps the context class loader for finding templates, and a host's cannot see ours. */
  private static TemplateEngine engine() {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(Templates.class.getClassLoader());
    try {
      return TemplateEngine.createPrecompiled(
          null, ContentType.Html, null, "deliberate.internal.templates");
    } finally {
      thread.setContextClassLoader(before);
    }
  }
}
