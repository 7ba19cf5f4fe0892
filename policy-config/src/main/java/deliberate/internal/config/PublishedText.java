package deliberate.internal.config;

import deliberate.internal.yaml.EnvironmentVariables;
import deliberate.internal.yaml.KeySpelling;
import deliberate.internal.yaml.YamlNode;
import deliberate.internal.yaml.YamlReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The text of a version in the store. It must mean the same in every process that takes it. */
final class PublishedText {
  static final String NO_VERSION_YET =
      """
      policy:
        rules:
          - id: no-policy
            effect: deny
            reason: this process takes its policy from the store, and has no version that it can use
      """;

  private PublishedText() {}

  /** What stands until a version is taken. */
  static PolicyPart refusingEveryCall() {
    return read("policy.source", NO_VERSION_YET);
  }

  /** Throws {@link ConfigException}, whose lines start with {@code name}. */
  static PolicyPart read(String name, String text) {
    YamlNode typed = YamlReader.parse(name, text, null);
    typed.forEachValue(
        "",
        (key, value) -> {
          if (!EnvironmentVariables.references(value.written()).isEmpty()) {
            value.problem("a published policy cannot hold a ${VAR}; write the value out");
          }
        });
    typed
        .entries()
        .forEach(
            (key, value) -> {
              if (KeySpelling.fold(key).equals("include")) {
                value.problem("a published policy cannot include files; copy their rules in");
              } else if (KeySpelling.find(key, List.of("policy", "tools", "results", "rules"))
                  == null) {
                value.problem(
                    "a published policy holds only policy, tools and results; keep "
                        + YamlNode.quote(key)
                        + " in each service's own config");
              }
            });
    typed.throwIfProblems();

    YamlNode root =
        PolicyPart.checkedFragment(
            YamlReader.parse(name, text, Map.of()), "policy", "tools", "results");
    PolicyPart part =
        PolicyPart.of(root, root.get("policy").withKeys("default", "rules"), Path.of(""));
    for (YamlNode file : part.commandFiles()) {
      file.problem("a published policy cannot name files; copy their rows under \"commands\"");
    }
    root.throwIfProblems();
    if (!part.policy().get("rules").isList()
        && !part.policy().get("default").isPresent()
        && part.results().items().isEmpty()) {
      root.problem("it has no rules; if you mean that, write rules: [] under policy:");
    }
    root.throwIfProblems();
    return part;
  }
}
