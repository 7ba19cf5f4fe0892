package deliberate.internal.policy;

import deliberate.internal.condition.Expression;
import java.util.ArrayList;
import java.util.List;

/** Finds rules that can never decide. It reports only what is certain. */
final class UnreachableRules {
  private UnreachableRules() {}

  static List<String> in(List<PolicyRule> rules) {
    List<String> warnings = new ArrayList<>();
    List<RuleHeader> earlier = new ArrayList<>();
    for (PolicyRule entry : rules) {
      if (entry instanceof LimitRule) {
        continue;
      }
      RuleHeader rule = entry.header();
      // A pattern read as a name is matched only by patterns that take all that it takes.
      List<String> uncovered = new ArrayList<>(rule.tools().patterns());
      List<String> covering = new ArrayList<>();
      for (RuleHeader first : earlier) {
        if (matchesWhenever(first, rule) && uncovered.removeIf(first.tools()::matches)) {
          covering.add("\"" + first.id() + "\" (" + first.where() + ")");
        }
      }
      if (uncovered.isEmpty()) {
        warnings.add(
            rule.where()
                + ": rule \""
                + rule.id()
                + "\" is shadowed by "
                + String.join(" and ", covering)
                + " and never decides; move it up or remove it");
      }
      if (rule.enforced() && entry instanceof PolicyRule.ConditionRule) {
        earlier.add(rule);
      }
    }
    return warnings;
  }

  private static boolean matchesWhenever(RuleHeader first, RuleHeader later) {
    Expression wide = first.when();
    Expression narrow = later.when();
    return wide == null
        || wide.written().equals("true")
        || (narrow != null && implies(narrow.written(), wide.written()));
  }

  /** The same condition, or a tighter bound on the same value. */
  private static boolean implies(String narrow, String wide) {
    if (narrow.equals(wide)) {
      return true;
    }
    NumericBound tight = NumericBound.parse(narrow);
    NumericBound loose = NumericBound.parse(wide);
    return tight != null && loose != null && tight.isWithin(loose);
  }
}
