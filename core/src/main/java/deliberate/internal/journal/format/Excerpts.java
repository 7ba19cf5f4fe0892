package deliberate.internal.journal.format;

import deliberate.internal.json.JsonLine;
import deliberate.internal.json.JsonWriter;
import deliberate.internal.redaction.Redaction;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The short forms that a record gives of what may be long. */
public final class Excerpts {
  private static final int MAX_TEXT = 2_000;
  private static final int MAX_ACTION = 120;

  private Excerpts() {}

  /** The text redacted and, if it is long, its start with the length and hash of the whole. */
  static @Nullable String of(@Nullable String raw, Redaction redaction) {
    return raw == null ? null : shorten(redaction.text(raw));
  }

  public static String shorten(String text) {
    if (text.length() <= MAX_TEXT) {
      return text;
    }
    String whole = text.length() + " characters, sha256 " + Sha256.hex(text);
    return start(text, MAX_TEXT) + "… [" + whole + "]";
  }

  /** {@code refund(order="A-1", amount=90)}, for a call that nobody described. */
  public static String action(@Nullable String tool, @Nullable Object arguments) {
    String name = String.valueOf(tool);
    JsonLine call = new JsonLine(MAX_ACTION + 40).add(name).add('(');
    int bare = call.size();
    if (arguments instanceof Map<?, ?> object) {
      for (Map.Entry<?, ?> entry : object.entrySet()) {
        // No character has more than three bytes.
        if (call.size() > bare + 3 * MAX_ACTION) {
          break;
        }
        if (call.size() > bare) {
          call.add(',').add(' ');
        }
        Object value = entry.getValue();
        JsonWriter.write(
            value instanceof String text && text.length() > MAX_ACTION
                ? start(text, MAX_ACTION)
                : value,
            call.add(String.valueOf(entry.getKey())).add('='));
      }
    } else if (arguments != null) {
      call.add("…");
    }
    String text = call.add(')').toString();
    int limit = name.length() + 1 + MAX_ACTION;
    return text.length() > limit + 1 ? start(text, limit) + "…)" : text;
  }

  private static String start(String text, int length) {
    return text.substring(
        0, Character.isHighSurrogate(text.charAt(length - 1)) ? length - 1 : length);
  }
}
