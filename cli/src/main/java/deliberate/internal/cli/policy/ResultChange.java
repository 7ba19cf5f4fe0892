package deliberate.internal.cli.policy;

import deliberate.internal.mask.Mask;
import deliberate.internal.policy.DescribedResult;
import deliberate.internal.policy.Policy;
import deliberate.internal.policy.PolicyInput;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.replay.RecordedResult;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What became of a recorded result, and what a policy would make of it, in words.
 *
 * @param isEstimate whether the record has less than the tool returned
 */
record ResultChange(String was, String now, boolean isEstimate) {
  /** Null if the record has no result. */
  static @Nullable ResultChange of(Policy policy, PolicyInput call, ParsedRecord entry) {
    String summary = entry.text(RecordField.SUMMARY);
    RecordedResult recorded = RecordedResult.enforced(entry);
    if (summary == null
        || entry.isBlocked()
        || (policy.results().isEmpty() && recorded.isEmpty())) {
      return null;
    }
    String was = words(recorded.withheldBy(), recorded.masked().keySet());
    if (recorded.withheldBy() != null) {
      boolean stays =
          policy.results().enforces(recorded.withheldBy(), call.tool(), call.serverName());
      return new ResultChange(was, stays ? was : "not withheld by " + recorded.withheldBy(), true);
    }
    boolean isCut = summary.matches("(?s).*… \\[\\d+ characters, sha256 \\w+]");
    var result =
        DescribedResult.of(
            policy, call, summary, entry.is(RecordField.STATUS, "failure"), Map.of(), true);
    // The values that were masked, or would have been, are not in the record to be found again.
    Mask mask = policy.results().maskFor(call.tool(), call.serverName());
    Set<String> kinds = new TreeSet<>(result.masked().keySet());
    for (RecordedResult earlier : new RecordedResult[] {recorded, RecordedResult.observed(entry)}) {
      earlier.masked().keySet().stream().filter(mask::finds).forEach(kinds::add);
    }
    String withheldBy = isCut && result.failed() ? null : result.withheldBy();
    String observedBy = RecordedResult.observed(entry).withheldBy();
    if (withheldBy == null
        && observedBy != null
        && policy.results().enforces(observedBy, call.tool(), call.serverName())) {
      withheldBy = observedBy;
    }
    return new ResultChange(was, words(withheldBy, kinds), isCut || summary.contains("[REDACTED"));
  }

  boolean isChange() {
    return !was.equals(now);
  }

  private static String words(@Nullable String withheldBy, Set<String> kinds) {
    if (withheldBy != null) {
      return "withheld by " + withheldBy;
    }
    return kinds.isEmpty() ? "passed" : "masked " + String.join(", ", kinds);
  }
}
