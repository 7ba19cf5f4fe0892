package deliberate.internal.erasure;

import java.util.Map;
import java.util.Set;

/**
 * What an erasure may change in one kind of JSON document. A path is names joined by dots, and
 * passes through lists. In a field that is not named here, only text is replaced.
 *
 * @param kept fields that never change, with all that is in them
 * @param data fields that hold the application's own JSON, whose names and numbers are replaced too
 * @param keptStarts for a field of text, a start that stays if it has it
 */
public record JsonShape(Set<String> kept, Set<String> data, Map<String, String> keptStarts) {
  /** A document that is all the application's own. */
  public static final JsonShape DATA = new JsonShape(Set.of(), Set.of(""), Map.of());

  /** Each argument is paths with white space between them. */
  public static JsonShape of(String kept, String data) {
    return new JsonShape(paths(kept), paths(data), Map.of());
  }

  public JsonShape keepingStart(String path, String start) {
    return new JsonShape(kept, data, Map.of(path, start));
  }

  private static Set<String> paths(String text) {
    return Set.of(text.strip().split("\\s+"));
  }
}
