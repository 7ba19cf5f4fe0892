package deliberate.internal.decision;

import deliberate.decision.Action;
import deliberate.decision.DecisionResult.Policy;
import deliberate.decision.DecisionResult.Status;
import deliberate.decision.Strategy;
import deliberate.internal.definition.Definition;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A decision's policy: a hybrid rule, else the need for a person, else custom rules, else bands.
 */
final class DecisionPolicy {
  private static final List<Action> STRICTEST_FIRST =
      List.of(
          Action.DENY,
          Action.ESCALATE,
          Action.REVIEW,
          Action.FALLBACK,
          Action.CRITIQUE,
          Action.ALLOW);

  private DecisionPolicy() {}

  static Policy rule(
      RoutingPlan plan,
      List<Definition.Rule> shared,
      EvidenceScores findings,
      JudgedChoice judgement) {
    if (judgement.fault() != null) {
      return new ResultParts.Policy(Action.DENY, judgement.fault());
    }
    DecisionRules conditions =
        new DecisionRules(
            plan, findings, judgement.proposal().choice(), judgement.confidence().value());
    Policy policy = first(plan, shared, judgement, conditions);
    if (conditions.fault() != null) {
      return new ResultParts.Policy(Action.DENY, conditions.fault());
    }
    return new ResultParts.Policy(policy.outcome(), policy.reason() + conditions.passedOver());
  }

  static Status status(Action action) {
    return switch (action) {
      case ALLOW -> Status.COMPLETED;
      case DENY -> Status.DENIED;
      case REVIEW, ESCALATE -> Status.WAITING_FOR_HUMAN;
      case CRITIQUE, FALLBACK -> Status.DECISION_FINALIZED;
    };
  }

  private static Policy first(
      RoutingPlan plan,
      List<Definition.Rule> shared,
      JudgedChoice judgement,
      DecisionRules conditions) {
    String doubt = judgement.doubt();
    Policy forced =
        Stream.of(plan.definition().hybridRules(), shared)
            .flatMap(rules -> Stream.ofNullable(conditions.first(rules)))
            .map(rule -> of("hybrid rule", rule))
            .min(Comparator.comparingInt(one -> STRICTEST_FIRST.indexOf(one.outcome())))
            .orElse(null);
    if (forced != null) {
      String veto = doubt != null ? doubt : plan.person();
      return forced.outcome() == Action.ALLOW && veto != null ? review(veto) : forced;
    }
    if (plan.strategy() == Strategy.HUMAN_REQUIRED) {
      String why = Objects.requireNonNullElse(plan.person(), "the strategy is human-required");
      return review(doubt == null ? why : why + "; " + doubt);
    }
    // With no basis the confidence means nothing, so no rule on it may turn the review away.
    if (doubt != null) {
      return review(doubt);
    }
    List<Definition.Rule> asked = plan.request().policy;
    Definition.Rule custom = conditions.first(asked.isEmpty() ? plan.definition().policy() : asked);
    return custom != null
        ? of("policy rule", custom)
        : byBand(plan, judgement.confidence().value());
  }

  private static Policy byBand(RoutingPlan plan, double confidence) {
    Definition.Bands bands =
        Objects.requireNonNullElse(plan.request().bands, plan.definition().bands());
    String is = "confidence " + confidence + " is ";
    if (confidence >= bands.high()) {
      return new ResultParts.Policy(Action.ALLOW, is + "at least " + bands.high());
    }
    return confidence >= bands.medium()
        ? new ResultParts.Policy(Action.CRITIQUE, is + "under " + bands.high())
        : review(is + "under " + bands.medium());
  }

  private static Policy of(String kind, Definition.Rule rule) {
    return new ResultParts.Policy(
        ChoiceNames.constant(Action.class, rule.then()), DecisionRules.reason(kind, rule));
  }

  private static Policy review(String reason) {
    return new ResultParts.Policy(Action.REVIEW, reason);
  }
}
