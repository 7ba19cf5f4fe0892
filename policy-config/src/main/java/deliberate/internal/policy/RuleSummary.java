package deliberate.internal.policy;

import deliberate.internal.condition.Expression;
import java.util.List;

/** A condition rule or a limit, for people to read. The expressions are as they were written. */
public record RuleSummary(
    String id, Effect effect, boolean enforced, boolean isLimit, List<String> expressions) {
  static RuleSummary of(PolicyRule rule) {
    RuleHeader header = rule.header();
    List<String> written = rule.expressions().stream().map(Expression::written).toList();
    return new RuleSummary(
        header.id(), header.effect(), header.enforced(), rule instanceof LimitRule, written);
  }
}
