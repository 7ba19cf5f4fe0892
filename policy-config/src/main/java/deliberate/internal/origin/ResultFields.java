package deliberate.internal.origin;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.yaml.ConfigException;
import deliberate.internal.yaml.YamlNode;
import deliberate.internal.yaml.YamlReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the fields of a tool's result. */
final class ResultFields {
  private ResultFields() {}

  /**
   * The keys and values of a result that is JSON or YAML from end to end, or a result that is one
   * word. Prose has none, whatever it quotes.
   */
  static List<String> fields(String text) {
    List<String> fields = new ArrayList<>();
    Object structure = structure(text);
    if (structure != null) {
      collect(structure, fields);
    } else if (text.strip().chars().noneMatch(Character::isWhitespace)) {
      fields.add(text);
    }
    return fields;
  }

  private static @Nullable Object structure(String text) {
    try {
      return Json.parse(text);
    } catch (JsonException notJson) {
      return yaml(text);
    }
  }

  private static @Nullable Object yaml(String text) {
    try {
      YamlNode root = YamlReader.parse("result", text, null);
      root.throwIfProblems();
      // A letter with lines such as "Pay to: ..." is valid YAML too, but programs' keys are words.
      boolean written =
          root.isMapping()
              && !text.startsWith("{")
              && root.entries().keySet().stream().anyMatch(key -> !key.matches("[a-z_][\\w.-]*"));
      return (root.isMapping() || root.isList()) && !written ? root.json() : null;
    } catch (ConfigException notYaml) {
      return null;
    }
  }

  private static void collect(@Nullable Object value, List<String> fields) {
    if (value instanceof Map<?, ?> object) {
      object.forEach(
          (key, item) -> {
            fields.add(key.toString());
            collect(item, fields);
          });
    } else if (value instanceof List<?> array) {
      array.forEach(item -> collect(item, fields));
    } else if (value != null) {
      fields.add(value.toString());
    }
  }
}
