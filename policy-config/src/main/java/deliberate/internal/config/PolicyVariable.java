package deliberate.internal.config;

import deliberate.internal.yaml.EnvironmentVariables;
import deliberate.internal.yaml.YamlNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * An environment variable whose value is part of a policy.
 *
 * @param isShown whether it stands only where a value is a setting or a threshold, and so no secret
 */
public record PolicyVariable(String name, String value, boolean isShown) {
  private static final Set<String> SETTINGS =
      Set.of(
          "max",
          "per",
          "default",
          "effect",
          "mode",
          "unknown",
          "pack",
          "strict",
          "kind",
          "irreversible",
          "returns",
          "sends",
          "shell");
  private static final Set<String> EXPRESSIONS = Set.of("when", "sum");
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,12}(\\.\\d{1,12})?");

  /** One that is unset or empty is left out, since the text shows what then stands. */
  static List<PolicyVariable> in(List<YamlNode> sections, Map<String, String> environment) {
    Map<String, PolicyVariable> found = new TreeMap<>();
    for (YamlNode section : sections) {
      section.forEachValue(
          "",
          (key, node) -> {
            if (!node.isFromEnvironment()) {
              return;
            }
            for (MatchResult use : EnvironmentVariables.references(node.written())) {
              String name = use.group(1);
              String value = environment.getOrDefault(name, "");
              boolean shown =
                  SETTINGS.contains(key)
                      || (EXPRESSIONS.contains(key) && isThreshold(node.written(), use, value));
              if (!value.isEmpty()) {
                found.merge(
                    name,
                    new PolicyVariable(name, value, shown),
                    (one, other) -> one.isShown ? other : one);
              }
            }
          });
    }
    return List.copyOf(found.values());
  }

  /** A number beside {@code ==} may be a PIN, but nobody compares a secret by size. */
  private static boolean isThreshold(String expression, MatchResult use, String value) {
    String before = expression.substring(Math.max(0, use.start() - 16), use.start()).strip();
    String after = expression.substring(use.end(), Math.min(expression.length(), use.end() + 16));
    return NUMBER.matcher(value.strip()).matches()
        && (before.matches("(?s).*[<>]=?") || after.strip().matches("(?s)[<>].*"));
  }

  @Override
  public String toString() {
    return name;
  }
}
