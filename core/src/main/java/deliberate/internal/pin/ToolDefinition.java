package deliberate.internal.pin;

import deliberate.internal.journal.format.Sha256;
import deliberate.internal.json.Json;
import deliberate.internal.tool.McpFacts;
import deliberate.internal.tool.Parameters;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a listed tool that are pinned.
 *
 * @param digest the same whatever the order of keys and the spelling of numbers
 * @param fields only the annotations, if the definition is too long to keep
 */
public record ToolDefinition(String digest, Map<String, @Nullable Object> fields, boolean isWhole) {
  static final int MAX_CHARS = 256 << 10;
  private static final int MAX_ANNOTATION_CHARS = 1_000;
  private static final String ANNOTATIONS = "annotations";
  private static final List<String> PINNED =
      List.of("name", "title", "description", "inputSchema", "outputSchema", ANNOTATIONS);

  /** One value that differs. A side that lacks it is null. */
  public record Difference(String path, @Nullable Object before, @Nullable Object after) {}

  static ToolDefinition of(Map<String, @Nullable Object> tool) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>(tool);
    fields.keySet().retainAll(PINNED);
    fields.values().removeIf(Objects::isNull);
    String text = Json.write(canonical(fields));
    var whole = new ToolDefinition(Sha256.hex(text), fields, true);
    return text.length() <= MAX_CHARS
        ? whole
        : new ToolDefinition(whole.digest(), Map.of(ANNOTATIONS, whole.annotations()), false);
  }

  /** Of annotations that are too long to keep, only the hints that MCP defines. */
  Map<String, @Nullable Object> annotations() {
    Map<String, @Nullable Object> given = Json.asObject(fields.get(ANNOTATIONS));
    Map<String, @Nullable Object> kept = new LinkedHashMap<>(given == null ? Map.of() : given);
    kept.values().removeIf(Objects::isNull);
    if (Json.write(kept).length() > MAX_ANNOTATION_CHARS) {
      kept.keySet().retainAll(McpFacts.NO_CLAIMS.keySet());
      kept.values().removeIf(value -> !(value instanceof Boolean));
    }
    return kept;
  }

  Parameters parameters() {
    return Parameters.ofSchema(fields.get("inputSchema"));
  }

  /** A listed tool with this definition in place of its own. */
  Map<String, @Nullable Object> inPlaceOf(Map<String, @Nullable Object> tool) {
    Map<String, @Nullable Object> shown = new LinkedHashMap<>(tool);
    PINNED.forEach(shown::remove);
    shown.putAll(fields);
    return shown;
  }

  List<Difference> differencesTo(ToolDefinition later) {
    List<Difference> found = new ArrayList<>();
    if (isWhole && later.isWhole) {
      compare("", canonical(fields), canonical(later.fields), found);
    } else if (!digest.equals(later.digest)) {
      found.add(
          new Difference("the digest of a definition too long to keep", digest, later.digest));
    }
    return found;
  }

  private static void compare(
      String path, @Nullable Object before, @Nullable Object after, List<Difference> found) {
    Map<String, @Nullable Object> was = Json.asObject(before);
    Map<String, @Nullable Object> is = Json.asObject(after);
    if (was != null && is != null) {
      TreeSet<String> keys = new TreeSet<>(was.keySet());
      keys.addAll(is.keySet());
      for (String key : keys) {
        compare(path.isEmpty() ? key : path + "." + key, was.get(key), is.get(key), found);
      }
    } else if (!Objects.equals(before, after)) {
      found.add(new Difference(path, before, after));
    }
  }

  private static @Nullable Object canonical(@Nullable Object value) {
    if (value instanceof Map<?, ?> object) {
      Map<String, @Nullable Object> sorted = new TreeMap<>();
      object.forEach((key, item) -> sorted.put(String.valueOf(key), canonical(item)));
      return sorted;
    }
    if (value instanceof List<?> items) {
      return items.stream().map(ToolDefinition::canonical).toList();
    }
    // Some clients read each fraction as a double, and all must arrive at one digest.
    return value instanceof Number number && Double.isFinite(number.doubleValue())
        ? plain(BigDecimal.valueOf(number.doubleValue()).stripTrailingZeros())
        : value;
  }

  private static BigDecimal plain(BigDecimal number) {
    return number.scale() < 0 ? number.setScale(0) : number;
  }
}
