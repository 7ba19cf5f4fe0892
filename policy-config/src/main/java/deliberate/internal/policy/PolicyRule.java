package deliberate.internal.policy;

import deliberate.api.Verdict;
import deliberate.internal.config.ToolNames;
import deliberate.internal.pack.PackFinding;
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

  boolean needsCel() {
    return needsCel(when) || (limit != null && (needsCel(limit.sum()) || needsCel(limit.by())));
  }

  private static boolean needsCel(@Nullable Expression expression) {
    return expression != null && !expression.isPlain();
  }

  /** Whether one of its expressions names this variable or function. */
  boolean uses(String name) {
    return (when != null && when.uses(name)) || (limit != null && limit.uses(name));
  }

  private Verdict verdict(Effect kind, String finding) {
    return kind.verdict(id, reason == null ? finding : reason + " (" + finding + ")", assignee);
  }
}
