package deliberate.internal.index;

import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.story.CallStories;
import deliberate.internal.text.TimeParser;
import deliberate.internal.text.TimeRange;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a reviewer asks for. A run is shown if one of its lines meets all of it. */
public record RunFilter(
    List<String> words,
    String tool,
    @Nullable StatusFilter status,
    String rule,
    String user,
    TimeRange times) {
  public static final RunFilter NONE = new RunFilter(List.of(), "", null, "", "", TimeRange.ALL);
  public static final List<String> FIELDS =
      List.of("q", "tool", "status", "rule", "user", "since", "until");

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
          RecordField.AGENT,
          RecordField.LABELS,
          RecordField.ASSIGNEE,
          RecordField.APPROVAL_REASON,
          RecordField.APPROVER,
          RecordField.CHOICE,
          RecordField.ACTOR_NAME,
          RecordField.APPROVAL_ID,
          RecordField.DECISION_ID,
          RecordField.TRACE_ID,
          RecordField.RUN_ID);

  public RunFilter {
    tool = CallGroup.name(tool);
    rule = CallGroup.name(rule);
    user = CallGroup.name(user);
  }

  /**
   * Ages count from the whole of this minute, so that the index's sums fit them.
   *
   * @throws IllegalArgumentException saying what to type, for a bad status or time
   */
  public static RunFilter of(UnaryOperator<String> fields, Instant now) {
    String status = fields.apply("status");
    String since = fields.apply("since");
    String until = fields.apply("until");
    Instant minute = now.truncatedTo(ChronoUnit.MINUTES);
    return new RunFilter(
        SearchWords.parse(fields.apply("q")),
        fields.apply("tool"),
        status.isEmpty() ? null : StatusFilter.parse(status),
        fields.apply("rule"),
        fields.apply("user"),
        TimeRange.checked(
            since.isEmpty() ? null : TimeParser.since(since, minute),
            until.isEmpty()
                ? null
                : TimeParser.until(until, minute.plusSeconds(60).minusNanos(1))));
  }

  /** Takes the forks that have each of these names which is not empty. */
  public static RunFilter ofNames(String tool, String rule, String user) {
    return new RunFilter(List.of(), tool, null, rule, user, TimeRange.ALL);
  }

  public RunFilter with(StatusFilter wanted) {
    return new RunFilter(words, tool, wanted, rule, user, times);
  }

  /** This filter, kept to a time as well. */
  public RunFilter within(Instant from, Instant to) {
    Instant since = times.since();
    Instant until = times.until();
    TimeRange both =
        new TimeRange(
            since == null || since.isBefore(from) ? from : since,
            until == null || until.isAfter(to) ? to : until);
    return new RunFilter(words, tool, status, rule, user, both);
  }

  /** Whether the index's sums, which are by minute and verdict, count just the calls it takes. */
  public boolean isCounted() {
    Instant since = times.since();
    Instant until = times.until();
    return words.isEmpty()
        && !StatusFilter.ENDINGS.contains(status)
        && (since == null || startsMinute(since))
        && (until == null || startsMinute(until.truncatedTo(ChronoUnit.MILLIS).plusMillis(1)));
  }

  /** What to ask the index for. */
  public RunQuery query() {
    RunTerms terms = new RunTerms();
    words.forEach(terms::addText);
    terms.add(RunTerms.Field.TOOL, tool);
    terms.add(RunTerms.Field.STATUS, status == null ? null : status.value);
    terms.add(RunTerms.Field.RULE, rule);
    terms.add(RunTerms.Field.USER, user);
    return new RunQuery(terms, times.since(), times.until());
  }

  /** Judges the lines of the run in this file. It must be given them all, in order. */
  public Predicate<ParsedRecord> linesOf(String run, CallStories stories) {
    return new Predicate<>() {
      private boolean hadUser = user.isEmpty();

      @Override
      public boolean test(ParsedRecord line) {
        hadUser = hadUser || isForUser(line);
        return hasNamesAndTime(line, hadUser) && hasStatusAndWords(run, line, stories);
      }
    };
  }

  boolean takes(CallGroup group) {
    return hasNames(group)
        && (status == null
            || status == group.result().filter
            || status.value.equals(group.status()));
  }

  static String searchedText(ParsedRecord line) {
    StringBuilder text = new StringBuilder();
    for (RecordField field : SEARCHED) {
      // A hold's summary tells the model what to do "once it is approved", whatever came of it.
      if (field != RecordField.SUMMARY || !line.is(RecordField.APPROVAL_STATE, "pending")) {
        append(text, line, field);
      }
    }
    for (ParsedRecord ruledOut : line.items(RecordField.ALTERNATIVES)) {
      append(text, ruledOut, RecordField.ALTERNATIVE_ACTION);
      append(text, ruledOut, RecordField.ALTERNATIVE_REASON);
    }
    return text.toString();
  }

  private static void append(StringBuilder text, ParsedRecord line, RecordField field) {
    text.append(SearchWords.folded(line.text(field, ""))).append('\n');
  }

  /** Words alone can be met by any line, and an outcome by the seal, which has the run's own. */
  private boolean hasNamesAndTime(ParsedRecord line, boolean runHadUser) {
    if (status == null && times.equals(TimeRange.ALL) && (tool + rule + user).isEmpty()) {
      return true;
    }
    boolean hasNames =
        line.isFork()
            ? hasNames(CallGroup.of(line)) && isForUser(line)
            : line.isSeal() && status != null && runHadUser && (tool + rule).isEmpty();
    return hasNames && times.includes(line.time());
  }

  private boolean hasStatusAndWords(String run, ParsedRecord line, CallStories stories) {
    String text = words.isEmpty() ? "" : searchedText(line);
    // Other runs are read only if how a hold ended decides it.
    return meets(text, StatusFilter.of(line))
        || (StatusFilter.isHold(line)
            && meets(text, StatusFilter.possible(line))
            && meets(text, StatusFilter.of(line, stories.of(run, line))));
  }

  private boolean meets(String text, Set<StatusFilter> statuses) {
    Predicate<String> isFound =
        word -> text.contains(word) || statuses.stream().anyMatch(each -> each.isFoundBy(word));
    return (status == null || statuses.contains(status)) && words.stream().allMatch(isFound);
  }

  private boolean hasNames(CallGroup group) {
    return (tool.isEmpty() || tool.equalsIgnoreCase(group.tool()))
        && (rule.isEmpty() || group.rules().stream().anyMatch(rule::equalsIgnoreCase));
  }

  private boolean isForUser(ParsedRecord line) {
    return user.isEmpty()
        || user.equalsIgnoreCase(CallGroup.name(line.text(RecordField.PRINCIPAL_ID, "")));
  }

  private static boolean startsMinute(Instant time) {
    return time.equals(time.truncatedTo(ChronoUnit.MINUTES));
  }
}
