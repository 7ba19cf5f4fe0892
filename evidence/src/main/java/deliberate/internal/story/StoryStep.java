package deliberate.internal.story;

import deliberate.api.Answer;
import deliberate.internal.record.CallState;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.record.RunSource;
import deliberate.internal.text.JsonFields;
import deliberate.internal.text.VisibleText;
import java.time.Instant;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One line of a run, as a step in a call's story. Its text is untrusted, and clipped.
 *
 * @param call the tool and its arguments; empty if the line does not name them
 * @param rule the rule that held the call
 * @param detail why it was held or voided, the person's reason, or what the tool returned
 */
public record StoryStep(
    CallState state,
    Place place,
    @Nullable Instant time,
    String call,
    @Nullable String approvalId,
    @Nullable String rule,
    @Nullable String assignee,
    @Nullable Person person,
    @Nullable String detail) {
  private static final int MAX_NAME = 200;
  private static final int MAX_DETAIL = 1_000;

  /** {@code reject refund(amount=9)}, or in the first release {@code reject apr_1f (refund)}. */
  private static final Pattern EVENT_TASK =
      Pattern.compile("(?:approve|reject|expire|void) (?:apr_\\w+ \\((.*)\\)|(.*\\(.*))");

  /**
   * Where a line is.
   *
   * @param run the file's name
   * @param fork counts from 1; 0 for an event
   */
  public record Place(String run, long line, long fork) {
    /** Of a step that the store knows of, and that no record was found for. */
    public static final Place NONE = new Place("", 0, 0);

    public String runId() {
      return RunSource.id(run);
    }

    /** The id of its entry in the run's replay page. */
    public String anchor() {
      return fork > 0 ? "fork-" + fork : "line-" + line;
    }
  }

  /**
   * Who answered, and what they chose if they were offered a choice.
   *
   * @param overrode the judge's choice, if theirs replaced it
   */
  public record Person(
      String name, boolean verified, @Nullable String choice, @Nullable String overrode) {
    /** {@code ann}, or {@code ann (unverified)} */
    public String shown() {
      return name + (verified ? "" : " (unverified)");
    }
  }

  public static StoryStep of(ParsedRecord line, Place place) {
    CallState state = CallState.of(line);
    return of(line, place, state, detail(line, state));
  }

  /** The answer that a call's own line repeats, for when the answer's run is gone. */
  static @Nullable StoryStep answerIn(ParsedRecord fork, Place place) {
    if (!fork.isFork() || !fork.has(RecordField.APPROVER)) {
      return null;
    }
    // With no reason from the person, this field keeps the rule's.
    String reason = fork.text(RecordField.APPROVAL_REASON);
    boolean isRules = Objects.equals(reason, fork.text(RecordField.RULE_REASON));
    boolean rejected = fork.is(RecordField.APPROVAL_STATE, "rejected");
    return of(
        fork, place, rejected ? CallState.REJECTED : CallState.APPROVED, isRules ? null : reason);
  }

  /** A step that the store knows of. */
  static StoryStep unrecorded(
      String approvalId,
      CallState state,
      @Nullable Instant time,
      @Nullable Answer answer,
      @Nullable String detail) {
    Person person =
        answer == null
            ? null
            : new Person(
                VisibleText.clip(answer.by(), MAX_NAME), answer.verified(), answer.choice(), null);
    return new StoryStep(
        state,
        Place.NONE,
        time,
        "",
        approvalId,
        null,
        null,
        person,
        detail == null ? null : VisibleText.clip(detail, MAX_DETAIL));
  }

  /** This answer to the review of a decision whose judge made that choice. */
  StoryStep reviewing(String proposed) {
    if (person == null || person.choice() == null || person.choice().equals(proposed)) {
      return this;
    }
    var overrider =
        new Person(
            person.name(),
            person.verified(),
            person.choice(),
            VisibleText.clip(proposed, MAX_NAME));
    return new StoryStep(state, place, time, call, approvalId, rule, assignee, overrider, detail);
  }

  public boolean isRecorded() {
    return !place.equals(Place.NONE);
  }

  /** The step in words, such as {@code Rejected by ann: Too much}. */
  public String sentence() {
    return brief() + (note() == null ? "" : ": " + note());
  }

  /** The detail, unless {@link #brief} has it. */
  public @Nullable String note() {
    return detail == null || detail.isBlank() || state == CallState.VOIDED ? null : detail;
  }

  /** {@link #sentence} without the {@link #note}. */
  public String brief() {
    return switch (state) {
      case HELD ->
          "Held"
              + (assignee == null ? "" : " for " + assignee)
              + (rule == null ? " by default" : " by rule " + rule);
      case APPROVED, REJECTED -> state.label + byWhom();
      case SUCCEEDED, FAILED -> "Ran and " + state.word();
      case UNKNOWN -> "Started, with an unknown outcome";
      case VOIDED -> (state.label + " " + Objects.requireNonNullElse(detail, "")).strip();
      default -> state.label;
    };
  }

  /** What a link to it calls it. */
  public String noun() {
    return switch (state) {
      case HELD -> "hold";
      case APPROVED, REJECTED -> "answer";
      default -> state.ran() ? "execution" : "record";
    };
  }

  JsonFields json() {
    boolean isAnswer = state == CallState.APPROVED || state == CallState.REJECTED;
    Person by = isAnswer ? person : null;
    return new JsonFields()
        .with("state", state.word())
        .with("run_id", place.runId())
        .with("line", place.line())
        .withOptional("timestamp", time)
        .withOptional("rule", state == CallState.HELD ? rule : null)
        .withOptional("assignee", state == CallState.HELD ? assignee : null)
        .withOptional("by", by == null ? null : by.name())
        .withOptional("verified", by == null ? null : by.verified())
        .withOptional("choice", by == null ? null : by.choice())
        .withOptional("in_place_of", by == null ? null : by.overrode())
        .withOptional("detail", detail);
  }

  private String byWhom() {
    return person == null
        ? ""
        : " by "
            + person.shown()
            + (person.choice() == null ? "" : ", who chose " + person.choice())
            + (person.overrode() == null ? "" : " in place of the judge's " + person.overrode());
  }

  private static StoryStep of(
      ParsedRecord line, Place place, CallState state, @Nullable String detail) {
    String approver = name(line, RecordField.APPROVER);
    boolean verified = line.is(RecordField.APPROVER_VERIFIED, true);
    return new StoryStep(
        state,
        place,
        line.time(),
        line.isFork() ? VisibleText.clip(line.call(), MAX_NAME) : callInTask(line),
        line.text(RecordField.APPROVAL_ID),
        name(line, line.has(RecordField.BLOCKER) ? RecordField.BLOCKER : RecordField.RULE),
        name(line, RecordField.ASSIGNEE),
        approver == null
            ? null
            : new Person(approver, verified, name(line, RecordField.CHOICE), null),
        detail == null ? null : VisibleText.clip(detail, MAX_DETAIL));
  }

  private static String callInTask(ParsedRecord event) {
    Matcher task =
        EVENT_TASK.matcher(VisibleText.clip(event.text(RecordField.TASK, ""), MAX_DETAIL));
    if (!task.matches()) {
      return "";
    }
    return VisibleText.clip(
        task.group(1) == null ? task.group(2) : task.group(1) + "(…)", MAX_NAME);
  }

  private static @Nullable String detail(ParsedRecord line, CallState state) {
    String summary = line.text(RecordField.SUMMARY, "");
    return switch (state) {
      case HELD -> line.text(RecordField.APPROVAL_REASON);
      case EXPIRED -> null;
      // What comes before the cause only names the call again.
      case VOIDED -> line.isFork() ? null : summary.replaceFirst("(?s)^.* was voided[,:]? ?", "");
      case DENIED -> line.text(RecordField.RULE_REASON, summary);
      default -> line.text(RecordField.SUMMARY);
    };
  }

  private static @Nullable String name(ParsedRecord line, RecordField field) {
    String text = line.text(field);
    return text == null ? null : VisibleText.clip(text, MAX_NAME);
  }
}
