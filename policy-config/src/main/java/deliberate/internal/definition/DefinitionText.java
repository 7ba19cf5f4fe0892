package deliberate.internal.definition;

import deliberate.internal.json.Json;
import deliberate.internal.yaml.YamlNode;
import deliberate.internal.yaml.YamlReader;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Definitions as text. It carries them from the engine's class loader to the application's, and
 * brings those written in code before the reader that checks the config's.
 */
public final class DefinitionText {
  private DefinitionText() {}

  /** The section, with the environment's values filled in. */
  public static String of(@Nullable YamlNode section) {
    return section == null ? "{}" : of(section.jsonOfTexts());
  }

  /** JSON in ASCII, which YAML reads alike: it takes some other characters for line breaks. */
  public static String of(@Nullable Object json) {
    StringBuilder ascii = new StringBuilder();
    for (char c : Json.write(json).toCharArray()) {
      ascii.append(c < 0x7f ? String.valueOf(c) : String.format(Locale.ROOT, "\\u%04x", (int) c));
    }
    return ascii.toString();
  }

  public static YamlNode read(String origin, String text) {
    return YamlReader.parse(origin, text, null);
  }
}
