package deliberate.internal.console.runs;

import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.text.TimeParser;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a reviewer asks for. A run is shown if one of its forks meets all of it. */
record RunFilter(
    List<String> words,
    String tool,
    String status,
    String rule,
    String user,
    @Nullable Instant since,
    @Nullable Instant until) {
  static final RunFilter NONE = new RunFilter(List.of(), "", "", "", "", null, null);
  static final List<String> FIELDS =
      List.of("q", "tool", "status", "rule", "user", "since", "until");
  static final List<String> STATUSES =
      List.of("blocked", "denied", "held", "flagged", "allowed", "success", "failure", "unknown");

  private static final List<RecordField> SEARCHED =
      List.of(
          RecordField.TASK,
          RecordField.ACTION,
          RecordField.TOOL,
          RecordField.ARGUMENTS,
          RecordField.REASONING,
          RecordField.SUMMARY,
          RecordField.RULE,
          RecordField.RULE_REASON,
          RecordField.PRINCIPAL_ID,
          RecordField.CONVERSATION,
          RecordField.LABELS,
          RecordField.APPROVER,
          RecordField.ACTOR_NAME,
          RecordField.APPROVAL_ID,
          RecordField.DECISION_ID,
          RecordField.TRACE_ID,
          RecordField.RUN_ID);

  /** Throws {@code IllegalArgumentException}, saying what to type, for a bad status or time. */
  static RunFilter of(UnaryOperator<String> fields, Instant now) {
    String status = fields.apply("status").toLowerCase(Locale.ROOT);
    if (!status.isEmpty() && !STATUSES.contains(status)) {
      throw new IllegalArgumentException(
          "\"" + status + "\" is not a status; choose from " + String.join(", ", STATUSES));
    }
    String since = fields.apply("since");
    String until = fields.apply("until");
    String query = fields.apply("q").toLowerCase(Locale.ROOT);
    return new RunFilter(
        Arrays.stream(query.split("\\s+", -1)).filter(word -> !word.isEmpty()).toList(),
        CallGroup.name(fields.apply("tool")),
        status,
        CallGroup.name(fields.apply("rule")),
        CallGroup.name(fields.apply("user")),
        since.isEmpty() ? null : TimeParser.since(since, now),
        until.isEmpty() ? null : TimeParser.until(until, now));
  }

  /** Whether it asks for more than words, and so for something that groups can answer. */
  boolean narrowsGroups() {
    return since != null || until != null || !(tool + status + rule + user).isEmpty();
  }

  /** Leaves the words aside, and takes times to the minute. */
  boolean takes(CallGroup group) {
    return (tool.isEmpty() || tool.equalsIgnoreCase(group.tool()))
        && (user.isEmpty() || user.equalsIgnoreCase(group.user()))
        && (status.isEmpty()
            || status.equals(group.status())
            || status.equalsIgnoreCase(group.result().label))
        && (rule.isEmpty() || group.rules().stream().anyMatch(rule::equalsIgnoreCase))
        && (since == null || group.minute() >= CallGroup.minuteOf(since))
        && (until == null || group.minute() <= CallGroup.minuteOf(until));
  }

  boolean takes(ParsedRecord line) {
    if (narrowsGroups() && !(line.isFork() && takes(CallGroup.of(line)) && isInTime(line.time()))) {
      return false;
    }
    if (words.isEmpty()) {
      return true;
    }
    StringBuilder text = new StringBuilder();
    SEARCHED.forEach(field -> text.append(line.text(field, "")).append('\n'));
    return words.stream().allMatch(text.toString().toLowerCase(Locale.ROOT)::contains);
  }

  private boolean isInTime(@Nullable Instant time) {
    return (since == null || (time != null && !time.isBefore(since)))
        && (until == null || (time != null && !time.isAfter(until)));
  }
}
