package deliberate.internal.cli.command;

import deliberate.internal.json.Json;
import deliberate.internal.text.VisibleText;
import java.io.InputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/**
 * A command's streams. Text from users, models and tools goes through {@link VisibleText} on its
 * way here; all but {@link #painted} do that themselves.
 */
public record Terminal(InputStream in, PrintStream out, PrintStream err, boolean colour) {
  /** The text as one harmless line, coloured if colour is on. */
  public String paint(TextStyle style, String text) {
    String safe = VisibleText.line(text);
    return colour ? "\033[" + style.code + "m" + safe + "\033[0m" : safe;
  }

  /** Prints the text on stdout as one harmless line. */
  public void line(String text) {
    out.println(VisibleText.line(text));
  }

  /** The same, in a style. */
  public void line(TextStyle style, String text) {
    out.println(paint(style, text));
  }

  /** Prints a label in a style, then the text, as one harmless line. */
  public void labelled(TextStyle style, String label, String text) {
    out.println(paint(style, label) + VisibleText.line(text));
  }

  /** Prints OK or FAIL before the name of what was checked. */
  public void verdict(boolean ok, String text) {
    labelled(ok ? TextStyle.GOOD : TextStyle.BAD, ok ? "OK    " : "FAIL  ", text);
  }

  /** Prints text as it is, so each part must have been through {@link #paint} or the like. */
  public void painted(String text) {
    out.println(text);
  }

  /** Prints a value of the kinds that {@link Json} lists as one line of JSON. */
  public void json(@Nullable Object value) {
    out.println(VisibleText.line(Json.write(value)));
  }

  /** Prints the text on stderr as one harmless line. */
  public void notice(String text) {
    warn(VisibleText.line(text));
  }

  /** Prints a message on stderr, after whatever stdout holds. */
  public void warn(String message) {
    out.flush();
    err.println("deliberate: " + VisibleText.block(message));
  }
}
