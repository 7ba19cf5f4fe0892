package deliberate.decision;

import static deliberate.internal.decision.Keywords.keyword;

import deliberate.internal.condition.DecisionCondition;
import deliberate.internal.definition.Definition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tries lists of rules on one decision. */
final class DecisionRuleMatcher {
  private final Map<String, Object> variables = new HashMap<>();
  private final List<String> missing = new ArrayList<>();
  private @Nullable String fault;

  DecisionRuleMatcher(
      DecisionPlan plan,
      EvidenceScores evidenceScores,
      @Nullable String decision,
      double confidence) {
    variables.put("state", plan.request().state);
    variables.put("evidence", EvidenceScores.values(evidenceScores.evidence()));
    variables.put("risk", keyword(plan.risk()));
    if (decision != null) {
      variables.put("decision", decision);
      variables.put("confidence", confidence);
    }
  }

  /** The first that matches. One that cannot be evaluated ends the search with a {@link #fault}. */
  Definition.@Nullable Rule first(List<Definition.Rule> rules) {
    for (Definition.Rule rule : rules) {
      DecisionCondition.Outcome outcome = rule.when().test(variables);
      switch (outcome.truth()) {
        case TRUE -> {
          return rule;
        }
        case ERROR -> {
          fault = "a rule cannot be evaluated: " + outcome.cause();
          return null;
        }
        case MISSING -> missing.add(outcome.cause());
        case FALSE -> {}
      }
    }
    return null;
  }

  @Nullable String fault() {
    return fault;
  }

  /** A remark on the rules that read a field that the state does not have. */
  String passedOver() {
    return missing.isEmpty() ? "" : " (passed over: " + String.join("; ", missing) + ")";
  }

  static String reason(String kind, Definition.Rule rule) {
    return rule.reason() != null
        ? rule.reason()
        : kind + " `" + rule.when().written() + "` matches";
  }
}
