package deliberate.internal.policy;

import deliberate.api.Verdict;
import deliberate.internal.config.ToolNames;
import org.jspecify.annotations.Nullable;

/** One entry of {@code policy.rules}; {@code where} is its file and line. */
record PolicyRule(
    String id,
    String where,
    ToolNames tools,
    @Nullable Expression when,
    @Nullable Detector pack,
    @Nullable Limit limit,
    Effect effect,
    @Nullable String reason,
    @Nullable String assignee,
    boolean enforced) {

  /** The rule's verdict on a call to one of its tools, or null if it does not match. */
  @Nullable Verdict match(Facts facts) {
    if (when != null && !when.test(facts)) {
      return null;
    }
    if (pack == null) {
      return effect.verdict(id, reason, assignee);
    }
    String finding = pack.find(facts);
    return finding == null
        ? null
        : effect.verdict(id, reason == null ? finding : reason + " (" + finding + ")", assignee);
  }

  /** Whether one of its expressions names this variable or function. */
  boolean uses(String name) {
    return (when != null && when.uses(name)) || (limit != null && limit.uses(name));
  }
}
