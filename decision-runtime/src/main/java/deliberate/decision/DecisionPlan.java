package deliberate.decision;

import deliberate.internal.definition.Definition;
import deliberate.internal.yaml.KeySpelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a request will be decided. It is made of trusted settings only: neither the state nor any
 * provider has been looked at.
 *
 * @param confirmReason why a person must confirm whatever a rule says, or null
 */
record DecisionPlan(
    RequestFields request,
    Definition definition,
    Risk risk,
    Strategy strategy,
    @Nullable String confirmReason) {
  private static final int MOST_FAST_CHOICES = 4;
  private static final int TYPO_EDITS = 2;
  private static final Map<String, Risk> FLOORS =
      Map.of(
          "read", Risk.LOW, "write", Risk.MEDIUM, "destructive", Risk.HIGH, "admin", Risk.CRITICAL);

  static DecisionPlan of(
      RequestFields request, Map<String, Definition> known, UnaryOperator<String> kindOf) {
    Definition definition = definition(request, known);
    Risk risk =
        request.risk != null
            ? request.risk
            : ChoiceNames.constant(Risk.class, definition.risk().level());
    String confirmReason = null;
    for (Map.Entry<String, Definition.Execution> entry : definition.execution().entrySet()) {
      String capability = entry.getValue().capability();
      Risk floor =
          capability == null
              ? Risk.LOW
              : FLOORS.getOrDefault(kindOf.apply(capability), Risk.CRITICAL);
      risk = floor.compareTo(risk) > 0 ? floor : risk;
      if (entry.getValue().hitl()) {
        confirmReason =
            "the choice " + entry.getKey() + " is marked hitl, so a person must confirm";
      }
    }
    if (risk == Risk.CRITICAL) {
      confirmReason = "the risk is critical, so a person must confirm";
    }
    Strategy asked = confirmReason != null ? Strategy.HUMAN_REQUIRED : request.strategy;
    Strategy strategy = asked == Strategy.AUTO ? byRisk(risk, definition.choices().size()) : asked;
    return new DecisionPlan(request, definition, risk, strategy, confirmReason);
  }

  List<String> choices() {
    return definition.choices();
  }

  Definition.Stakes stakes() {
    return Objects.requireNonNullElse(request.stakes, definition.risk());
  }

  String objective() {
    String objective = request.objective != null ? request.objective : definition.objective();
    if (objective == null ? definition.name().isBlank() : objective.isBlank()) {
      throw DecisionException.invalid("the objective is blank; say what the choice is for");
    }
    return Objects.requireNonNullElse(objective, definition.name());
  }

  /** Whether {@code rules} pick the choice, even if a person then confirms it. */
  boolean byRules() {
    return request.strategy == Strategy.RULES;
  }

  List<String> stages() {
    return switch (strategy) {
      case FAST -> List.of("judge");
      case AUTO, STANDARD, RULES -> List.of("evidence", "judge", "confidence");
      case DELIBERATE, HUMAN_REQUIRED ->
          List.of("evidence", "candidates", "judge", "critic", "confidence");
    };
  }

  /** By choice. */
  Map<String, String> capabilities() {
    Map<String, String> named = new LinkedHashMap<>();
    for (Map.Entry<String, Definition.Execution> entry : definition.execution().entrySet()) {
      if (entry.getValue().capability() != null) {
        named.put(entry.getKey(), entry.getValue().capability());
      }
    }
    return named;
  }

  private static Strategy byRisk(Risk risk, int choices) {
    return switch (risk) {
      case LOW -> choices <= MOST_FAST_CHOICES ? Strategy.FAST : Strategy.STANDARD;
      case MEDIUM -> Strategy.STANDARD;
      case HIGH -> Strategy.DELIBERATE;
      case CRITICAL -> Strategy.HUMAN_REQUIRED;
    };
  }

  private static Definition definition(RequestFields request, Map<String, Definition> known) {
    String name = Objects.requireNonNullElse(request.name, "");
    Definition found = named(name, known);
    if (request.inline != null) {
      if (found != null) {
        throw DecisionException.invalid(
            name + " is already defined; ask for it by name, or rename this one");
      }
      found = request.inline.definition();
    }
    if (found == null) {
      // A mistyped name must not quietly shed its definition's risk and rules.
      if (request.name != null
          && (request.objective == null
              || request.choices.isEmpty()
              || isTypo(name, request.choices, known))) {
        String fix =
            known.isEmpty()
                ? "define it under decisions:, or give an objective and choices"
                : KeySpelling.advice(name, new TreeSet<>(known.keySet()));
        throw DecisionException.invalid("unknown decision \"" + name + "\"; " + fix);
      }
      return Definition.bare(name, request.choices);
    }
    if (!request.choices.isEmpty() && !folded(request.choices).equals(folded(found.choices()))) {
      throw DecisionException.invalid(
          "the choices " + request.choices + " are not those of " + name + ": " + found.choices());
    }
    return found;
  }

  /** Whatever its letter case. */
  static @Nullable Definition named(String name, Map<String, Definition> known) {
    String spelled = known.containsKey(name) ? name : KeySpelling.nearest(name, known.keySet(), 0);
    return spelled == null ? null : known.get(spelled);
  }

  private static boolean isTypo(String name, List<String> choices, Map<String, Definition> known) {
    String near = KeySpelling.nearest(name, known.keySet(), TYPO_EDITS);
    Definition meant = near == null ? null : known.get(near);
    return meant != null && folded(meant.choices()).equals(folded(choices));
  }

  private static Set<String> folded(List<String> choices) {
    return choices.stream().map(KeySpelling::fold).collect(Collectors.toSet());
  }
}
