package deliberate.internal.policy;

import deliberate.internal.condition.ExclusiveConditions;
import deliberate.internal.tool.ToolNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds denials that are not asked of a call which an earlier rule holds, so that a yes runs it.
 */
final class HiddenDenials {
  private static final String WARNING =
      "%s can be hidden by the hold %s: a call that matches both runs once it is approved; move the"
          + " denial above the hold or, if that is meant, narrow it so that no call matches both";

  private HiddenDenials() {}

  static List<String> in(List<PolicyRule> rules) {
    Set<RuleHeader> reported = UnreachableRules.in(rules).keySet();
    // By place, since the packs of `recommended` are one line of the file.
    Map<String, String> warnings = new LinkedHashMap<>();
    List<RuleHeader> holds = new ArrayList<>();
    for (PolicyRule entry : rules) {
      RuleHeader rule = entry.header();
      if (entry instanceof LimitRule || !rule.enforced() || reported.contains(rule)) {
        continue;
      }
      boolean own = entry instanceof PolicyRule.ConditionRule;
      if (own && rule.effect() == Effect.REQUIRE_APPROVAL) {
        holds.add(rule);
      }
      // A denial of everything is a default, to which the rules above are exceptions.
      if (rule.effect() != Effect.DENY
          || (own && rule.when() == null && rule.tools().equals(ToolNames.ALL))) {
        continue;
      }
      List<String> hiding =
          holds.stream()
              .filter(hold -> overlap(hold, rule))
              .map(hold -> "\"" + hold.id() + "\" (" + hold.where() + ")")
              .toList();
      if (!hiding.isEmpty()) {
        warnings.putIfAbsent(
            own ? rule.title() : rule.where(),
            WARNING.formatted(rule.title(), String.join(" and ", hiding)));
      }
    }
    return List.copyOf(warnings.values());
  }

  private static boolean overlap(RuleHeader hold, RuleHeader denial) {
    for (String first : hold.tools().patterns()) {
      for (String second : denial.tools().patterns()) {
        String tool = !first.contains("*") ? first : !second.contains("*") ? second : null;
        if (ToolNames.overlap(first, second)
            && !ExclusiveConditions.exclude(hold.when(), denial.when(), tool)) {
          return true;
        }
      }
    }
    return false;
  }
}
