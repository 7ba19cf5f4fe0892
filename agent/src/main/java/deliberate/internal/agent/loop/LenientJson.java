package deliberate.internal.agent.loop;

import deliberate.internal.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Reads members of an API's JSON. One that is missing or of another type counts as empty. */
public final class LenientJson {
  private LenientJson() {}

  public static @Nullable String text(Map<String, @Nullable Object> object, String key) {
    return object.get(key) instanceof String text && !text.isEmpty() ? text : null;
  }

  public static Map<String, @Nullable Object> object(
      Map<String, @Nullable Object> object, String key) {
    Map<String, @Nullable Object> member = Json.asObject(object.get(key));
    return member == null ? new LinkedHashMap<>() : member;
  }

  public static List<Map<String, @Nullable Object>> objects(
      Map<String, @Nullable Object> object, String key) {
    List<Map<String, @Nullable Object>> objects = new ArrayList<>();
    if (object.get(key) instanceof List<?> items) {
      for (Object item : items) {
        Map<String, @Nullable Object> member = Json.asObject(item);
        if (member != null) {
          objects.add(member);
        }
      }
    }
    return objects;
  }

  /** Content is a string, or a list of parts of which some have text. */
  public static String content(Map<String, @Nullable Object> message, String key) {
    if (message.get(key) instanceof String text) {
      return text;
    }
    StringJoiner parts = new StringJoiner("\n");
    for (var part : objects(message, key)) {
      if (part.get("text") instanceof String text) {
        parts.add(text);
      }
    }
    return parts.toString();
  }
}
