package deliberate.internal.console.decisions;

import deliberate.internal.definition.Definition;
import deliberate.internal.definition.Definition.Projection;
import deliberate.internal.definition.Definition.Side;
import deliberate.internal.definition.Definition.Weight;
import deliberate.internal.json.Json;
import deliberate.internal.policy.RuleSummary;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A state for the lab to start from. It has each field that the definition and the gate's rules
 * read, with values that speak for the first choice that can score.
 */
final class ExampleState {
  private static final BigDecimal TWO = BigDecimal.valueOf(2);

  private ExampleState() {}

  static String of(LabDefinition shown) {
    Definition definition = shown.definition();
    Map<String, Object> read = fieldsInRules(shown);
    List<Weight> favoured =
        definition.choices().stream()
            .map(choice -> definition.scoring().getOrDefault(choice, List.of()))
            .filter(weights -> weights.stream().anyMatch(one -> one.weight() > 0))
            .findFirst()
            .orElse(List.of());
    Map<String, Object> fields = new LinkedHashMap<>();
    for (Projection one : definition.projections()) {
      boolean met =
          favoured.stream()
              .anyMatch(weight -> weight.evidence().equals(one.key()) && weight.weight() > 0);
      Object value = valueFor(one, definition, read.get(one.from()), met);
      // Where two projections share a field, one that must be met decides it.
      fields.merge(one.from(), value, (earlier, later) -> met ? later : earlier);
      if (one.against() != null) {
        fields.putIfAbsent(one.against(), 1);
      }
    }
    read.forEach(fields::putIfAbsent);
    return nested(fields).entrySet().stream()
        .map(field -> "\n  " + Json.write(field.getKey()) + ": " + Json.write(field.getValue()))
        .collect(Collectors.joining(",", "{", "\n}"));
  }

  private static Map<String, Object> fieldsInRules(LabDefinition shown) {
    Definition definition = shown.definition();
    Map<String, String> sources = new HashMap<>();
    definition.projections().stream()
        .filter(one -> one.transform() == Definition.Transform.VALUE)
        .forEach(one -> sources.put(one.key(), one.from()));
    ConditionFields fields = new ConditionFields(sources);
    Stream.of(definition.rules(), definition.hybridRules(), definition.policy())
        .flatMap(List::stream)
        .forEach(rule -> fields.read(rule.when().written(), false));
    for (String capability : shown.capabilities()) {
      for (RuleSummary rule : shown.gateRules(capability)) {
        rule.expressions().forEach(written -> fields.read(written, rule.isLimit() ? 1 : false));
      }
    }
    return fields.values();
  }

  private static Object valueFor(
      Projection one, Definition definition, @Nullable Object inRules, boolean met) {
    if (one.against() != null) {
      return met ? 2 : 0;
    }
    if (!one.bounds().isEmpty()) {
      return met ? within(one.bounds()) : outside(one.bounds());
    }
    List<Weight> weights =
        definition.scoring().values().stream()
            .flatMap(List::stream)
            .filter(weight -> weight.evidence().equals(one.key()))
            .toList();
    if (inRules instanceof Number
        || weights.stream().anyMatch(weight -> weight.when() == Definition.When.GT0)) {
      return met || weights.isEmpty() ? 1 : 0;
    }
    if (inRules instanceof List) {
      return met ? List.of(ConditionFields.TEXT) : inRules;
    }
    if (inRules instanceof String
        || (inRules == null
            && weights.isEmpty()
            && one.transform() == Definition.Transform.VALUE)) {
      return met || weights.isEmpty() ? ConditionFields.TEXT : "";
    }
    return met;
  }

  private static BigDecimal within(Map<Side, BigDecimal> bounds) {
    BigDecimal low = bounds.getOrDefault(Side.GTE, bounds.get(Side.GT));
    BigDecimal high = bounds.getOrDefault(Side.LTE, bounds.get(Side.LT));
    if (low != null && high != null) {
      return low.add(high).divide(TWO);
    }
    Map.Entry<Side, BigDecimal> bound = bounds.entrySet().iterator().next();
    return switch (bound.getKey()) {
      case GTE, LTE -> bound.getValue();
      case GT -> bound.getValue().add(bound.getValue().ulp());
      case LT -> bound.getValue().subtract(bound.getValue().ulp());
    };
  }

  private static BigDecimal outside(Map<Side, BigDecimal> bounds) {
    Map.Entry<Side, BigDecimal> bound = bounds.entrySet().iterator().next();
    return switch (bound.getKey()) {
      case GT, LT -> bound.getValue();
      case LTE -> bound.getValue().add(bound.getValue().ulp());
      case GTE -> bound.getValue().subtract(bound.getValue().ulp());
    };
  }

  /** Makes objects of dotted paths. A field that others lie in gives way to them. */
  private static Map<String, Object> nested(Map<String, Object> byPath) {
    Map<String, Object> object = new LinkedHashMap<>();
    Map<String, Map<String, Object>> inner = new HashMap<>();
    byPath.forEach(
        (path, value) -> {
          String[] parts = path.split("\\.", 2);
          object.putIfAbsent(parts[0], value);
          if (parts.length == 2) {
            inner.computeIfAbsent(parts[0], unused -> new LinkedHashMap<>()).put(parts[1], value);
          }
        });
    inner.forEach((name, fields) -> object.put(name, nested(fields)));
    return object;
  }
}
