package deliberate.internal.policy;

import deliberate.internal.condition.Expression;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds rules that can never decide. It reports only what is certain. */
final class UnreachableRules {
  /** A condition such as {@code args.amount >= 500}. */
  private static final Pattern BOUND =
      Pattern.compile(
          "(?<value>[\\w.]+)\\s*(?<side>[<>])(?<equal>=?)\\s*(?<number>-?\\d+(?:\\.\\d+)?)");

  private UnreachableRules() {}

  /** Each such rule, with a line that says why. */
  static Map<RuleHeader, String> in(List<PolicyRule> rules) {
    Map<RuleHeader, String> warnings = new LinkedHashMap<>();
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
        String warning =
            "%s: rule \"%s\" is shadowed by %s and never decides; move it up or remove it";
        warnings.put(
            rule, warning.formatted(rule.where(), rule.id(), String.join(" and ", covering)));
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
    Matcher tight = BOUND.matcher(narrow);
    Matcher loose = BOUND.matcher(wide);
    if (!tight.matches()
        || !loose.matches()
        || !tight.group("value").equals(loose.group("value"))
        || !tight.group("side").equals(loose.group("side"))) {
      return false;
    }
    int order =
        new BigDecimal(tight.group("number")).compareTo(new BigDecimal(loose.group("number")));
    return order == 0
        ? tight.group("equal").isEmpty() || !loose.group("equal").isEmpty()
        : (order > 0) == tight.group("side").equals(">");
  }
}
