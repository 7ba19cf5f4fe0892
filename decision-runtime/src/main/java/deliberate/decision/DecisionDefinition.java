package deliberate.decision;

import deliberate.internal.definition.Definition;
import deliberate.internal.definition.DefinitionReader;
import deliberate.internal.definition.DefinitionText;
import deliberate.internal.yaml.ConfigException;
import deliberate.internal.yaml.YamlNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Builds in code what an entry of {@code decisions:} says. Keywords and conditions are those of the
 * YAML. The builder or request that takes it checks and copies it.
 */
public final class DecisionDefinition {
  private final String name;
  private final Map<String, Object> keys = new LinkedHashMap<>();
  private final List<Object> projections = new ArrayList<>();
  private final List<String> required = new ArrayList<>();
  private final Map<String, List<Object>> scoring = new LinkedHashMap<>();
  private final List<Object> rules = new ArrayList<>();
  private final List<Object> hybridRules = new ArrayList<>();
  private final List<Object> policy = new ArrayList<>();
  private final Map<String, Map<String, Object>> execution = new LinkedHashMap<>();

  private DecisionDefinition(String name) {
    this.name = name;
    keys.put("evidence", Map.of("projections", projections, "required", required));
    keys.put("scoring", scoring);
    keys.put("rules", rules);
    keys.put("hybrid_rules", hybridRules);
    keys.put("policy", policy);
    keys.put("execution", execution);
  }

  public static DecisionDefinition of(String name, String objective, List<String> choices) {
    return new DecisionDefinition(name)
        .set("objective", objective)
        .set("choices", ChoiceNames.checked(choices));
  }

  public DecisionDefinition version(String version) {
    return set("version", version);
  }

  public DecisionDefinition risk(Risk level) {
    return set("risk", level.name());
  }

  public DecisionDefinition risk(Risk level, String impact, boolean reversible) {
    return set("risk", Map.of("level", level.name(), "impact", impact, "reversible", reversible));
  }

  public DecisionDefinition bands(double high, double medium) {
    return set(
        "confidence", Map.of("high", String.valueOf(high), "medium", String.valueOf(medium)));
  }

  /** Evidence that is the value at a dotted path. */
  public DecisionDefinition evidence(String key, String from) {
    return evidence(key, from, Map.of());
  }

  /** Evidence with a projection's other keys, such as {@code Map.of("transform", "boolean")}. */
  public DecisionDefinition evidence(String key, String from, Map<String, ?> more) {
    Map<String, Object> projection = new LinkedHashMap<>(Map.of("key", key, "from", from));
    more.forEach((option, value) -> projection.put(option, String.valueOf(value)));
    projections.add(projection);
    return this;
  }

  /** Without this evidence, a person decides. */
  public DecisionDefinition require(String evidence) {
    required.add(evidence);
    return this;
  }

  /** Adds a weight; {@code when} is {@code present}, {@code truthy} or {@code gt0}. */
  public DecisionDefinition score(String choice, String evidence, double weight, String when) {
    scoring
        .computeIfAbsent(choice, unused -> new ArrayList<>())
        .add(Map.of("evidence", evidence, "weight", String.valueOf(weight), "when", when));
    return this;
  }

  /** Picks a choice under {@link Strategy#RULES}. */
  public DecisionDefinition rule(String when, String choice) {
    rules.add(Map.of("when", when, "then", choice));
    return this;
  }

  /** Forces a policy action. */
  public DecisionDefinition hybridRule(String when, Action action, String reason) {
    hybridRules.add(Map.of("when", when, "then", action.name(), "reason", reason));
    return this;
  }

  /** Adds a custom rule, which comes before the bands. */
  public DecisionDefinition policy(String when, Action action) {
    policy.add(Map.of("when", when, "action", action.name()));
    return this;
  }

  public DecisionDefinition capability(String choice, String capability) {
    execution
        .computeIfAbsent(choice, unused -> new LinkedHashMap<>())
        .put("capability", capability);
    return this;
  }

  /** Marks a choice {@code hitl}, so that a person confirms every such decision. */
  public DecisionDefinition hitl(String choice) {
    execution.computeIfAbsent(choice, unused -> new LinkedHashMap<>()).put("hitl", true);
    return this;
  }

  Definition checked() {
    var one = read("definition " + name, Map.of(name, keys), DefinitionReader::all);
    return one.values().iterator().next();
  }

  String text() {
    return DefinitionText.of(keys);
  }

  static <T> T read(String origin, Object json, Function<YamlNode, T> reader) {
    try {
      YamlNode node = DefinitionText.read(origin, DefinitionText.of(json));
      T read = reader.apply(node);
      node.throwIfProblems();
      return read;
    } catch (ConfigException e) {
      // Code has no line to point to.
      throw DecisionException.invalid(
          String.valueOf(e.getMessage()).replace(origin + ":1:", origin + ":"));
    }
  }

  private DecisionDefinition set(String key, Object value) {
    keys.put(key, value);
    return this;
  }
}
