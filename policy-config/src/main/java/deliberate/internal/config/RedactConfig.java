package deliberate.internal.config;

import com.google.re2j.Pattern;
import deliberate.internal.yaml.UserPatterns;
import deliberate.internal.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;

/** What is redacted beside the built-in keys and shapes. */
public record RedactConfig(List<String> keys, List<Pattern> patterns) {
  /** Leaves the patterns out: one may be the very secret to hide. */
  @Override
  public String toString() {
    return "RedactConfig[" + keys + ", " + patterns.size() + " patterns]";
  }

  static RedactConfig read(YamlNode section) {
    YamlNode redact = section.withKeys("keys", "patterns");
    List<String> keys = redact.get("keys").texts();
    List<Pattern> patterns = new ArrayList<>();
    for (YamlNode node : redact.get("patterns").oneOrMore()) {
      try {
        patterns.add(UserPatterns.compile(node.text("")));
      } catch (IllegalArgumentException e) {
        node.problem(String.valueOf(e.getMessage()));
      }
    }
    return new RedactConfig(keys, List.copyOf(patterns));
  }
}
