package deliberate.internal.config;

import com.google.re2j.Pattern;
import deliberate.internal.detect.Detectors.Kind;
import deliberate.internal.yaml.UserPatterns;
import deliberate.internal.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What is redacted beside secrets: {@code kinds} of personal data, keys and patterns. */
public record RedactConfig(List<String> keys, List<Pattern> patterns, Set<Kind> kinds) {
  /** Leaves the patterns out: one may be the very secret to hide. */
  @Override
  public String toString() {
    return "RedactConfig[" + kinds + ", " + keys + ", " + patterns.size() + " patterns]";
  }

  static RedactConfig read(YamlNode section) {
    YamlNode redact = section.withKeys("keys", "patterns", "kinds");
    List<String> keys = redact.get("keys").texts();
    List<Pattern> patterns = new ArrayList<>();
    for (YamlNode node : redact.get("patterns").oneOrMore()) {
      try {
        patterns.add(UserPatterns.compile(node.text("")));
      } catch (IllegalArgumentException e) {
        node.problem(String.valueOf(e.getMessage()));
      }
    }
    Set<Kind> kinds = new HashSet<>();
    for (YamlNode node : redact.get("kinds").oneOrMore()) {
      kinds.add(node.keyword(Kind.SECRET));
    }
    kinds.remove(Kind.SECRET); // always redacted
    return new RedactConfig(
        keys,
        List.copyOf(patterns),
        redact.get("kinds").isPresent() ? Set.copyOf(kinds) : Set.of(Kind.CARD, Kind.SSN));
  }
}
