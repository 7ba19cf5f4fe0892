package deliberate.internal.endpoint;

import deliberate.internal.call.ToolResult;
import deliberate.internal.json.Json;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The body with which an HTTP endpoint answers a tool call. */
public final class HttpResults {
  private static final Pattern WIDE = Pattern.compile("(?i)charset=\"?utf-?(16|32)");

  private HttpResults() {}

  /** Why a body with these headers cannot be read as text; null if it can. */
  public static @Nullable String unread(@Nullable String encoding, @Nullable String type) {
    if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
      return "a compressed body";
    }
    return type != null && WIDE.matcher(type).find() ? "text that is not UTF-8" : null;
  }

  /** A client that would have had JSON gets JSON, also for a result that is withheld. */
  public static String body(ToolResult replacement, String original) {
    String text = replacement.text();
    return replacement.masker() == null
            && replacement.isError()
            && isJson(original)
            && !isJson(text)
        ? Json.write(Json.object("error", "result_withheld", "message", text))
        : text;
  }

  private static boolean isJson(String text) {
    String start = text.stripLeading();
    return start.startsWith("{") || start.startsWith("[");
  }
}
