package deliberate.internal.definition;

import deliberate.internal.condition.DecisionCondition;
import deliberate.internal.definition.Definition.Bands;
import deliberate.internal.definition.Definition.Execution;
import deliberate.internal.definition.Definition.Projection;
import deliberate.internal.definition.Definition.Rule;
import deliberate.internal.definition.Definition.Side;
import deliberate.internal.definition.Definition.Stakes;
import deliberate.internal.definition.Definition.Transform;
import deliberate.internal.definition.Definition.Weight;
import deliberate.internal.definition.Definition.When;
import deliberate.internal.yaml.KeySpelling;
import deliberate.internal.yaml.YamlNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads {@code decisions:}. What is wrong is noted on the nodes, for the caller to throw. */
public final class DefinitionReader {
  private static final List<String> RISKS = List.of("low", "medium", "high", "critical");
  private static final List<String> ACTIONS =
      List.of("allow", "deny", "critique", "review", "escalate", "fallback");
  private static final BigDecimal MAX_WEIGHT = BigDecimal.valueOf(1_000_000);

  private DefinitionReader() {}

  public static Map<String, Definition> all(YamlNode section) {
    Map<String, Definition> all = new LinkedHashMap<>();
    section.entries().forEach((name, node) -> all.put(name, one(name, node)));
    return all;
  }

  public static List<Rule> hybridRules(YamlNode list) {
    return rules(list, "then", ACTIONS, true);
  }

  /** A list of custom policy rules. */
  public static List<Rule> policy(YamlNode list) {
    return rules(list, "action", ACTIONS, true);
  }

  /** What is wrong with a set of choices, or null. */
  public static @Nullable String faultIn(List<String> choices) {
    if (choices.isEmpty()) {
      return "there are no choices; list what may be chosen, such as retry and escalate";
    }
    if (choices.size() > Definition.MAX_CHOICES) {
      return "there are " + choices.size() + " choices; the limit is " + Definition.MAX_CHOICES;
    }
    Set<String> seen = new HashSet<>();
    for (String choice : choices) {
      if (choice.isBlank()) {
        return "a choice is blank; name it or remove it";
      }
      if (!seen.add(KeySpelling.fold(choice))) {
        return "duplicate choice \"" + choice + "\"; keep one";
      }
    }
    return null;
  }

  private static Definition one(String name, YamlNode written) {
    YamlNode node =
        written.withKeys(
            "version",
            "objective",
            "choices",
            "risk",
            "confidence",
            "evidence",
            "scoring",
            "rules",
            "hybrid_rules",
            "policy",
            "execution");
    List<String> choices = choices(node.get("choices"));
    YamlNode evidence = node.get("evidence").withKeys("required", "projections");
    Map<String, Projection> projections = new LinkedHashMap<>();
    for (YamlNode item : evidence.get("projections").items()) {
      Projection projection = projection(item);
      if (projections.put(KeySpelling.fold(projection.key()), projection) != null) {
        item.problem("duplicate evidence \"" + projection.key() + "\"; keep one");
      }
    }
    List<String> keys = projections.values().stream().map(Projection::key).toList();
    return new Definition(
        name,
        node.get("version").text(),
        node.get("objective").text(),
        choices,
        stakes(node.get("risk")),
        bands(node.get("confidence")),
        evidence.get("required").oneOrMore().stream().map(key -> evidenceKey(key, keys)).toList(),
        List.copyOf(projections.values()),
        byChoice(node.get("scoring"), choices, list -> weights(list, keys)),
        rules(node.get("rules"), "then", choices, false),
        hybridRules(node.get("hybrid_rules")),
        policy(node.get("policy")),
        byChoice(node.get("execution"), choices, DefinitionReader::execution));
  }

  private static List<String> choices(YamlNode node) {
    List<String> texts = node.texts();
    List<String> choices =
        (node.isList() || texts.isEmpty() ? texts : List.of(texts.get(0).split(",", -1)))
            .stream().map(String::strip).toList();
    String fault = faultIn(choices);
    if (fault != null) {
      node.problem(fault);
    }
    return choices;
  }

  private static Stakes stakes(YamlNode node) {
    if (!node.isMapping()) {
      return new Stakes(level(node), null, true);
    }
    YamlNode risk = node.withKeys("level", "impact", "reversible");
    return new Stakes(
        level(risk.get("level")), risk.get("impact").text(), risk.get("reversible").flag(true));
  }

  private static String level(YamlNode node) {
    return Objects.requireNonNullElse(node.keyword(RISKS), Stakes.DEFAULT.level());
  }

  private static Bands bands(YamlNode written) {
    YamlNode node = written.withKeys("high", "medium");
    double high = fraction(node.get("high"), Bands.DEFAULT.high());
    double medium = fraction(node.get("medium"), Math.min(high, Bands.DEFAULT.medium()));
    if (medium > high) {
      node.problem("confidence's medium is above its high; lower it, or raise high");
    }
    return new Bands(high, medium);
  }

  private static double fraction(YamlNode node, double fallback) {
    BigDecimal number = node.number();
    if (number != null && (number.signum() < 0 || number.compareTo(BigDecimal.ONE) > 0)) {
      node.mustBe("a number from 0 to 1");
      return fallback;
    }
    return number == null ? fallback : number.doubleValue();
  }

  private static Projection projection(YamlNode item) {
    YamlNode node =
        item.withKeys("key", "from", "transform", "against", "gte", "gt", "lte", "lt", "relevance");
    Transform transform = node.get("transform").keyword(Transform.VALUE);
    boolean compares = transform == Transform.DELTA || transform == Transform.RATIO;
    YamlNode against =
        compares ? node.require("against", "previousErrorRate") : node.get("against");
    if (!compares && against.isPresent()) {
      against.problem("\"against\" needs transform: delta or ratio");
    }
    Map<Side, BigDecimal> bounds = new EnumMap<>(Side.class);
    for (Side side : Side.values()) {
      BigDecimal bound = node.get(side.name().toLowerCase(Locale.ROOT)).number();
      if (bound != null) {
        bounds.put(side, bound);
      }
    }
    if (!bounds.isEmpty() && transform != Transform.BOOLEAN) {
      node.problem("gte, gt, lte and lt need transform: boolean");
    }
    return new Projection(
        node.require("key", "error-rate").text("").strip(),
        node.require("from", "errorRate").text("").strip(),
        transform,
        against.isPresent() ? against.text("").strip() : null,
        bounds,
        fraction(node.get("relevance"), 1));
  }

  private static String evidenceKey(YamlNode node, List<String> keys) {
    if (keys.isEmpty() && node.isPresent()) {
      node.problem("there is no evidence \"" + node.written() + "\"; add it to projections");
      return "";
    }
    return Objects.requireNonNullElse(node.keyword(keys), "");
  }

  private static <T> Map<String, T> byChoice(
      YamlNode node, List<String> choices, Function<YamlNode, T> reader) {
    Map<String, YamlNode> found = new LinkedHashMap<>();
    for (Map.Entry<String, YamlNode> entry : node.entries().entrySet()) {
      String choice = KeySpelling.nearest(entry.getKey(), choices, 0);
      if (choice == null) {
        entry.getValue().problem(unknownChoice(entry.getKey(), choices));
        // Still read, so that one run reports all that is wrong.
        found.put(entry.getKey(), entry.getValue());
      } else if (found.put(choice, entry.getValue()) != null) {
        entry.getValue().problem("duplicate key \"" + entry.getKey() + "\"; keep one");
      }
    }
    Map<String, T> read = new LinkedHashMap<>();
    found.forEach((choice, value) -> read.put(choice, reader.apply(value)));
    return read;
  }

  private static String unknownChoice(String word, List<String> choices) {
    return "unknown choice \"" + word + "\"; " + KeySpelling.advice(word, choices);
  }

  private static List<Weight> weights(YamlNode list, List<String> keys) {
    return list.items().stream().map(item -> weight(item, keys)).toList();
  }

  private static Weight weight(YamlNode item, List<String> keys) {
    YamlNode node = item.withKeys("evidence", "weight", "when");
    BigDecimal weight = node.require("weight", "0.5").number();
    if (weight != null && weight.abs().compareTo(MAX_WEIGHT) > 0) {
      node.get("weight").mustBe("a number from -1000000 to 1000000");
    }
    return new Weight(
        evidenceKey(node.require("evidence", "error-rate"), keys),
        weight == null ? 0 : weight.doubleValue(),
        node.get("when").keyword(When.TRUTHY));
  }

  private static List<Rule> rules(
      YamlNode list, String key, List<String> outcomes, boolean judged) {
    List<Rule> rules = new ArrayList<>();
    for (YamlNode item : list.items()) {
      YamlNode node = item.withKeys("when", key, "reason");
      var when = DecisionCondition.compile(node.require("when", "state.attempts >= 3"), judged);
      YamlNode outcome = node.require(key, judged ? "review" : "one of the choices");
      String word = judged ? outcome.keyword(outcomes) : outcome.text();
      String then = word == null ? null : KeySpelling.nearest(word, outcomes, 0);
      if (word != null && then == null) {
        outcome.problem("the rule names an " + unknownChoice(word, outcomes));
      }
      String reason = node.get("reason").text();
      if (when != null && then != null) {
        rules.add(new Rule(when, then, reason));
      }
    }
    return List.copyOf(rules);
  }

  private static Execution execution(YamlNode written) {
    YamlNode node = written.withKeys("capability", "hitl");
    return new Execution(node.get("capability").text(), node.get("hitl").flag(false));
  }
}
