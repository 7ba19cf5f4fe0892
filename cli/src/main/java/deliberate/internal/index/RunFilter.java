package deliberate.internal.index;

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
public record RunFilter(
    List<String> words,
    String tool,
    String status,
    String rule,
    String user,
    @Nullable Instant since,
    @Nullable Instant until) {
  public static final RunFilter NONE = new RunFilter(List.of(), "", "", "", "", null, null);
  public static final List<String> FIELDS =
      List.of("q", "tool", "status", "rule", "user", "since", "until");
  public static final List<String> STATUSES =
      List.of("blocked", "denied", "held", "flagged", "allowed", "success", "failure", "unknown");

  /** The index holds their text, so a change here raises {@link IndexDatabase#FORMAT}. */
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
  public static RunFilter of(UnaryOperator<String> fields, Instant now) {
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

  /** Takes the forks that have each of these names which is not empty. */
  public static RunFilter ofNames(String tool, String rule, String user) {
    return new RunFilter(
        List.of(),
        CallGroup.name(tool),
        "",
        CallGroup.name(rule),
        CallGroup.name(user),
        null,
        null);
  }

  /** Whether it asks for more than words, and so for something that only a fork has. */
  public boolean narrowsForks() {
    return since != null || until != null || !(tool + status + rule + user).isEmpty();
  }

  /** This filter, kept to a time as well. */
  public RunFilter within(Instant from, Instant to) {
    return new RunFilter(
        words,
        tool,
        status,
        rule,
        user,
        since == null || since.isBefore(from) ? from : since,
        until == null || until.isAfter(to) ? to : until);
  }

  /** What to ask the index for. */
  public RunQuery query() {
    RunTerms terms = new RunTerms();
    words.forEach(terms::addText);
    terms.add(RunTerms.Field.TOOL, tool);
    terms.add(RunTerms.Field.STATUS, status);
    terms.add(RunTerms.Field.RULE, rule);
    terms.add(RunTerms.Field.USER, user);
    return new RunQuery(terms, since, until);
  }

  boolean takes(CallGroup group) {
    return (tool.isEmpty() || tool.equalsIgnoreCase(group.tool()))
        && (status.isEmpty()
            || status.equals(group.status())
            || status.equalsIgnoreCase(group.result().label))
        && (rule.isEmpty() || group.rules().stream().anyMatch(rule::equalsIgnoreCase));
  }

  public boolean takes(ParsedRecord line) {
    return (!narrowsForks() || (line.isFork() && takesFork(line)))
        && (words.isEmpty() || words.stream().allMatch(searchedText(line)::contains));
  }

  static String searchedText(ParsedRecord line) {
    StringBuilder text = new StringBuilder();
    SEARCHED.forEach(field -> text.append(line.text(field, "")).append('\n'));
    return text.toString().toLowerCase(Locale.ROOT);
  }

  private boolean takesFork(ParsedRecord fork) {
    return takes(CallGroup.of(fork))
        && (user.isEmpty()
            || user.equalsIgnoreCase(CallGroup.name(fork.text(RecordField.PRINCIPAL_ID, ""))))
        && isInTime(fork.time());
  }

  private boolean isInTime(@Nullable Instant time) {
    return (since == null || (time != null && !time.isBefore(since)))
        && (until == null || (time != null && !time.isAfter(until)));
  }
}
