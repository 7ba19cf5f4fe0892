package deliberate.decision;

import deliberate.decision.DecisionResult.Status;
import deliberate.decision.ResultParts.Policy;
import deliberate.internal.definition.Definition;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A decision's policy: a hybrid rule, else the need for a person, else custom rules, else bands.
 */
record DecisionPolicy(DecisionPlan plan, List<Definition.Rule> shared, JudgedChoice judged) {
  private static final List<Action> STRICTEST_FIRST =
      List.of(
          Action.DENY,
          Action.ESCALATE,
          Action.REVIEW,
          Action.FALLBACK,
          Action.CRITIQUE,
          Action.ALLOW);

  Policy apply(EvidenceScores evidenceScores) {
    if (judged.fault() != null) {
      return new Policy(Action.DENY, judged.fault());
    }
    DecisionRuleMatcher matcher =
        new DecisionRuleMatcher(
            plan, evidenceScores, judged.proposal().choice(), judged.confidence().value());
    Policy policy = first(matcher);
    if (matcher.fault() != null) {
      return new Policy(Action.DENY, matcher.fault());
    }
    return new Policy(policy.outcome(), policy.reason() + matcher.passedOver());
  }

  static Status status(Action action) {
    return switch (action) {
      case ALLOW -> Status.COMPLETED;
      case DENY -> Status.DENIED;
      case REVIEW, ESCALATE -> Status.WAITING_FOR_HUMAN;
      case CRITIQUE, FALLBACK -> Status.DECISION_FINALIZED;
    };
  }

  private Policy first(DecisionRuleMatcher matcher) {
    String doubt = judged.doubt();
    Policy forced =
        Stream.of(plan.definition().hybridRules(), shared)
            .flatMap(rules -> Stream.ofNullable(matcher.first(rules)))
            .map(rule -> of("hybrid rule", rule))
            .min(Comparator.comparingInt(one -> STRICTEST_FIRST.indexOf(one.outcome())))
            .orElse(null);
    if (forced != null) {
      String veto = doubt != null ? doubt : plan.confirmReason();
      return forced.outcome() == Action.ALLOW && veto != null ? review(veto) : forced;
    }
    if (plan.strategy() == Strategy.HUMAN_REQUIRED) {
      var why = Objects.requireNonNullElse(plan.confirmReason(), "the strategy is human-required");
      return review(doubt == null ? why : why + "; " + doubt);
    }
    // With no basis the confidence means nothing, so no rule on it may turn the review away.
    if (doubt != null) {
      return review(doubt);
    }
    List<Definition.Rule> asked = plan.request().policy;
    Definition.Rule custom = matcher.first(asked.isEmpty() ? plan.definition().policy() : asked);
    return custom != null ? of("policy rule", custom) : byBand(judged.confidence().value());
  }

  private Policy byBand(double confidence) {
    var bands = Objects.requireNonNullElse(plan.request().bands, plan.definition().bands());
    String is = "confidence " + confidence + " is ";
    if (confidence >= bands.high()) {
      return new Policy(Action.ALLOW, is + "at least " + bands.high());
    }
    return confidence >= bands.medium()
        ? new Policy(Action.CRITIQUE, is + "under " + bands.high())
        : review(is + "under " + bands.medium());
  }

  private static Policy of(String kind, Definition.Rule rule) {
    return new Policy(
        ChoiceNames.constant(Action.class, rule.then()), DecisionRuleMatcher.reason(kind, rule));
  }

  private static Policy review(String reason) {
    return new Policy(Action.REVIEW, reason);
  }
}
