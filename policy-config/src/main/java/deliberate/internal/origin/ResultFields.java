package deliberate.internal.origin;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.yaml.ConfigException;
import deliberate.internal.yaml.YamlNode;
import deliberate.internal.yaml.YamlReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the fields of a tool's result. */
final class ResultFields {
  private static final Pattern STARTS_AS_PROSE = Pattern.compile("\\s*+[A-Z0-9<@]");

  private ResultFields() {}

  /**
   * The fields are the keys and values of a result that is JSON or YAML from end to end, or a
   * result that is one word. Prose has none, whatever it quotes.
   */
  static SearchableText searchable(String text) {
    List<String> fields = new ArrayList<>();
    String prose = "";
    try {
      collect(Json.parse(text), fields);
    } catch (JsonException notJson) {
      Object structure = yaml(text);
      if (structure != null) {
        collect(structure, fields);
        // The model also reads YAML's comments, anchors and overridden keys, which are in no field.
        prose = text.contains("#") || text.contains("&") || text.contains("<<") ? text : "";
      } else if (text.strip().chars().noneMatch(Character::isWhitespace)) {
        fields.add(text);
      }
    }
    return new SearchableText(fields, fields.isEmpty() ? text : prose);
  }

  private static @Nullable Object yaml(String text) {
    if (STARTS_AS_PROSE.matcher(text).lookingAt()) {
      return null;
    }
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
