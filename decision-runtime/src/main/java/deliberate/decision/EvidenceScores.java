package deliberate.decision;

import deliberate.decision.DecisionResult.Candidate;
import deliberate.decision.DecisionResult.Evidence;
import deliberate.internal.definition.Definition;
import deliberate.internal.definition.Definition.Projection;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A definition's evidence in one state, unredacted, and the scores that follow from it. */
record EvidenceScores(Definition definition, List<Evidence> evidence) {
  /** How forms and spreadsheets say no. */
  private static final Set<String> FALSE_WORDS = Set.of("", "false", "no", "off", "0");

  static EvidenceScores in(Map<String, @Nullable Object> state, Definition definition) {
    return new EvidenceScores(
        definition, definition.projections().stream().map(one -> project(one, state)).toList());
  }

  List<Evidence> gaps() {
    return evidence.stream().filter(one -> one.gap() != null).toList();
  }

  /** The share of the projections that gave a value; null if there are none. */
  @Nullable Double coverage() {
    return evidence.isEmpty()
        ? null
        : ChoiceMargins.round(1 - (double) gaps().size() / evidence.size());
  }

  /** Why a person must look, whatever the judge says; or null. */
  @Nullable String doubt() {
    for (Evidence gap : gaps()) {
      if (definition.required().contains(gap.key())) {
        return "the required evidence " + gap.key() + " is missing: " + gap.gap();
      }
    }
    // Counting it as a no would let "3" slip past a negative weight.
    Map<String, Object> values = values(evidence);
    for (List<Definition.Weight> weights : definition.scoring().values()) {
      for (Definition.Weight weight : weights) {
        Object value = values.get(weight.evidence());
        if (weight.when() == Definition.When.GT0 && value != null && !(value instanceof Number)) {
          return "gt0 cannot be judged: " + notANumber("the evidence " + weight.evidence(), value);
        }
      }
    }
    return !evidence.isEmpty() && gaps().size() == evidence.size()
        ? "no basis for a choice: the state gives no evidence"
        : null;
  }

  /** By key, without the gaps. */
  static Map<String, Object> values(List<Evidence> evidence) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Evidence one : evidence) {
      if (one.value() != null) {
        values.put(one.key(), one.value());
      }
    }
    return values;
  }

  List<Candidate> candidates() {
    Map<String, Evidence> byKey = new LinkedHashMap<>();
    evidence.forEach(one -> byKey.put(one.key(), one));
    return definition.choices().stream()
        .<Candidate>map(c -> new ResultParts.Candidate(c, score(c, byKey)))
        .toList();
  }

  private double score(String choice, Map<String, Evidence> byKey) {
    double matched = 0;
    double total = 0;
    for (Definition.Weight weight : definition.scoring().getOrDefault(choice, List.of())) {
      Evidence found = byKey.get(weight.evidence());
      total += Math.abs(weight.weight());
      if (found != null && found.value() != null && holds(weight.when(), found.value())) {
        matched += weight.weight() * found.relevance();
      }
    }
    return total == 0 ? 0 : ChoiceMargins.round(Math.max(0, Math.min(1, matched / total)));
  }

  private static boolean holds(Definition.When when, Object value) {
    return switch (when) {
      case PRESENT -> true;
      case TRUTHY -> isTruthy(value);
      case GT0 -> value instanceof Number number && decimal(number).signum() > 0;
    };
  }

  private static boolean isTruthy(Object value) {
    if (value instanceof Number number) {
      return decimal(number).signum() != 0;
    }
    if (value instanceof String text) {
      return !FALSE_WORDS.contains(text.strip().toLowerCase(Locale.ROOT));
    }
    return value instanceof Collection<?> list
        ? !list.isEmpty()
        : value instanceof Map<?, ?> map ? !map.isEmpty() : value.equals(true);
  }

  private static Evidence project(Projection projection, Map<String, @Nullable Object> state) {
    Object value = StateValues.at(state, projection.from());
    String against = projection.against();
    if (value == null || (against != null && StateValues.at(state, against) == null)) {
      return gap(projection, "the state has no " + (value == null ? projection.from() : against));
    }
    if (against == null && projection.bounds().isEmpty()) {
      boolean asIs = projection.transform() == Definition.Transform.VALUE;
      return found(projection, asIs ? value : isTruthy(value));
    }
    if (!isUsable(value)) {
      return gap(projection, notANumber(projection.from(), value));
    }
    BigDecimal left = decimal((Number) value);
    if (against == null) {
      return found(projection, isWithin(left, projection.bounds()));
    }
    if (!(StateValues.at(state, against) instanceof Number other) || !isUsable(other)) {
      return gap(projection, notANumber(against, StateValues.at(state, against)));
    }
    BigDecimal right = decimal(other);
    if (projection.transform() == Definition.Transform.DELTA) {
      return found(projection, left.subtract(right, MathContext.DECIMAL128));
    }
    return right.signum() == 0
        ? gap(projection, against + " is zero")
        : found(projection, left.divide(right, MathContext.DECIMAL64));
  }

  private static String notANumber(String what, @Nullable Object value) {
    return what + (value instanceof String ? " is text, not a number" : " is not a number");
  }

  /** An exponent near the end of its range would overflow in the arithmetic. */
  private static boolean isUsable(Object value) {
    return value instanceof Number number && Math.abs((long) decimal(number).scale()) < 10_000;
  }

  private static boolean isWithin(BigDecimal value, Map<Definition.Side, BigDecimal> bounds) {
    return bounds.entrySet().stream()
        .allMatch(
            bound -> {
              int order = value.compareTo(bound.getValue());
              return switch (bound.getKey()) {
                case GTE -> order >= 0;
                case GT -> order > 0;
                case LTE -> order <= 0;
                case LT -> order < 0;
              };
            });
  }

  private static BigDecimal decimal(Number number) {
    return number instanceof BigDecimal exact ? exact : BigDecimal.valueOf(number.longValue());
  }

  private static Evidence found(Projection projection, Object value) {
    return new ResultParts.Evidence(projection.key(), value, projection.relevance(), null);
  }

  private static Evidence gap(Projection projection, String why) {
    return new ResultParts.Evidence(projection.key(), null, projection.relevance(), why);
  }
}
