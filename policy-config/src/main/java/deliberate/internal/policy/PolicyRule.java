package deliberate.internal.policy;

import deliberate.api.Verdict;
import deliberate.internal.condition.Expression;
import deliberate.internal.pack.PackFinding;
import deliberate.internal.tool.ToolNames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code policy.rules}.
 *
 * @param where its file and line
 * @param unknown the effect on a call that its pack cannot inspect
 */
record PolicyRule(
    String id,
    String where,
    ToolNames tools,
    @Nullable Expression when,
    @Nullable PackMatcher pack,
    @Nullable Limit limit,
    Effect effect,
    Effect unknown,
    @Nullable String reason,
    @Nullable String assignee,
    boolean enforced) {

  /** A verdict that is not {@code certain} gives way to a stricter one from a later rule. */
  record Match(Verdict verdict, boolean certain) {}

  /** What the rule says of a call to one of its tools, or null if it does not match. */
  @Nullable Match match(ConditionInputs facts) {
    if (when != null && !when.test(facts)) {
      return null;
    }
    if (pack == null) {
      return new Match(effect.verdict(id, reason, assignee), true);
    }
    PackFinding finding = pack.find(facts);
    if (finding instanceof PackFinding.Match match) {
      return new Match(verdict(effect, match.reason()), true);
    }
    return finding instanceof PackFinding.Unknown doubt && unknown != Effect.ALLOW
        ? new Match(verdict(unknown, doubt.reason()), false)
        : null;
  }

  List<Expression> expressions() {
    List<Expression> all = new ArrayList<>(limit == null ? List.of() : limit.expressions());
    if (when != null) {
      all.add(when);
    }
    return all;
  }

  private Verdict verdict(Effect kind, String finding) {
    return kind.verdict(id, reason == null ? finding : reason + " (" + finding + ")", assignee);
  }
}
