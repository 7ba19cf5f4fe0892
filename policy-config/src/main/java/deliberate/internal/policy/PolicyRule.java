package deliberate.internal.policy;

import deliberate.api.Verdict;
import deliberate.internal.condition.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of {@code policy.rules}. */
sealed interface PolicyRule permits PolicyRule.ConditionRule, LimitRule, PackRule {
  /** Its condition alone decides. */
  record ConditionRule(RuleHeader header) implements PolicyRule {}

  /**
   * A verdict that is not {@code certain} gives way to a stricter one from a later rule.
   *
   * @param line the line of a pack's table or options that matched, or ""
   */
  record Match(Verdict verdict, boolean certain, String line) {
    Match(Verdict verdict, boolean certain) {
      this(verdict, certain, "");
    }
  }

  RuleHeader header();

  /** What the rule says of a call to one of its tools, or null if it does not match. */
  default @Nullable Match match(ConditionInputs call) {
    RuleHeader rule = header();
    return rule.applies(call)
        ? new Match(rule.effect().verdict(rule.id(), rule.reason(), rule.assignee()), true)
        : null;
  }

  default List<Expression> expressions() {
    Expression when = header().when();
    return when == null ? List.of() : List.of(when);
  }
}
