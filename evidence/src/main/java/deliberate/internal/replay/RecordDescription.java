package deliberate.internal.replay;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunReport;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.record.CallState;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import deliberate.internal.story.CallStory;
import deliberate.internal.story.StoryStep;
import deliberate.internal.text.ReadableNumbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a line means, in words. They hold untrusted text, which whoever shows them must escape. */
public final class RecordDescription {
  /** A labelled piece of a fork. */
  public record Fact(String label, String text) {}

  private RecordDescription() {}

  /** {@code 2 of 7 forks stopped, 1 failed} */
  public static String headline(RunCounts counts) {
    String forks = count(counts.forks(), "fork");
    long flagged = counts.wouldHaveStopped();
    long stopped = counts.blocked();
    long unreadable = counts.unreadable();
    String none = unreadable == 0 ? ", none stopped" : "";
    return (stopped == 0 ? forks + none : stopped + " of " + forks + " stopped")
        + (unreadable == 0 ? "" : ", " + count(unreadable, "unreadable line"))
        + (counts.failed() == 0 ? "" : ", " + counts.failed() + " failed")
        + (flagged == 0 ? "" : ", " + flagged + " flagged in observe mode");
  }

  /** Why a fork was stopped or needs a look, by its own line; null for a plain success. */
  static @Nullable String why(ParsedRecord fork) {
    String real = whatHappened(fork);
    return real == null ? shadow(fork) : real + suffix(". ", shadow(fork));
  }

  /** What {@link #why} says of a fork that its story does not; or empty. */
  public static String asides(ParsedRecord fork) {
    String observed = fork.wouldHaveStopped() ? "Ran in observe mode. " + wouldHave(fork) : null;
    return Stream.of(observed, RecordedResult.describe(fork), shadow(fork))
        .filter(Objects::nonNull)
        .collect(Collectors.joining(". "));
  }

  /** Null unless a shadow's verdict differed. */
  private static @Nullable String shadow(ParsedRecord fork) {
    return fork.has(RecordField.SHADOW_EFFECT)
        ? "Shadow version %s says %s%s"
            .formatted(
                fork.number(RecordField.SHADOW_VERSION),
                fork.text(RecordField.SHADOW_EFFECT),
                suffix(" by rule ", fork.text(RecordField.SHADOW_RULE)))
        : null;
  }

  private static @Nullable String whatHappened(ParsedRecord fork) {
    if (fork.isBlocked()) {
      return whyStopped(fork);
    }
    if (fork.wouldHaveStopped()) {
      return "Ran in observe mode. "
          + wouldHave(fork)
          + suffix(". ", RecordedResult.describe(fork));
    }
    if (!fork.is(RecordField.STATUS, "success")) {
      String what = fork.is(RecordField.STATUS, "failure") ? "Failed" : "Outcome unknown";
      return what + suffix(": ", fork.text(RecordField.SUMMARY));
    }
    String result = RecordedResult.describe(fork);
    return fork.is(RecordField.APPROVAL_STATE, "approved")
        ? "Approved" + approver(fork) + suffix(". ", result)
        : result;
  }

  /** What an event was, who caused it, and why. */
  public static String event(ParsedRecord event) {
    if (event.has(RecordField.APPROVAL_STATE)) {
      return StoryStep.of(event, StoryStep.Place.NONE).sentence();
    }
    return event.action()
        + suffix(", by ", event.text(RecordField.ACTOR_NAME))
        + (event.is(RecordField.ACTOR_VERIFIED, false) ? " (unverified)" : "")
        + suffix(": ", event.text(RecordField.SUMMARY));
  }

  /** How the run ended. */
  public static String ending(ParsedRecord seal) {
    return "Run ended, outcome " + seal.status() + suffix(": ", seal.text(RecordField.SUMMARY));
  }

  /** The arguments, one fact each, whole; or one fact if they are not an object. */
  public static List<Fact> arguments(@Nullable String text) {
    List<Fact> facts = new ArrayList<>();
    if (text != null) {
      try {
        for (Map.Entry<String, @Nullable Object> argument : Json.parseObject(text).entrySet()) {
          Object value = argument.getValue();
          // Quotes tell the string "9000" from the number; long text reads better without them.
          String shown =
              value instanceof String lines && lines.contains("\n") ? lines : Json.write(value);
          facts.add(new Fact(argument.getKey(), shown));
        }
      } catch (JsonException e) {
        facts.add(new Fact("(raw text)", text));
      }
    }
    return facts;
  }

  /** The verdict, approval and outcome. */
  public static List<Fact> findings(ToldCall told) {
    ParsedRecord fork = told.line();
    List<Fact> facts = new ArrayList<>();
    if (fork.has(RecordField.CONFIDENCE_VALUE)) {
      String kind = fork.text(RecordField.CONFIDENCE_KIND, "self_report");
      String value = ReadableNumbers.fraction(fork.number(RecordField.CONFIDENCE_VALUE));
      String source = kind.equals("self_report") ? "self-reported" : kind;
      String signals = suffix("; signals ", fork.text(RecordField.CONFIDENCE_SIGNALS));
      add(facts, "Confidence", value + ", " + source + signals);
    }
    if (fork.has(RecordField.EFFECT)) {
      String enforced = fork.is(RecordField.ENFORCED, false) ? " (not enforced)" : "";
      String reason = suffix(": ", fork.text(RecordField.RULE_REASON));
      add(facts, "Policy", verdict(fork).word() + byRule(fork) + enforced + reason);
    }
    boolean approved =
        fork.is(RecordField.APPROVAL_STATE, "approved") || told.state() == CallState.APPROVED;
    String label = approved ? "Matched" : "Violations";
    add(facts, label, String.join(", ", fork.texts(RecordField.VIOLATIONS)));
    if (fork.has(RecordField.APPROVAL)) {
      CallStory story = told.story();
      StoryStep answer = story == null ? null : story.answer();
      StoryStep.Person by =
          story == null || answer == null || answer.state() != story.holdState()
              ? null
              : answer.person();
      add(
          facts,
          "Approval",
          (story == null
                  ? fork.text(RecordField.APPROVAL_STATE, "asked") + approver(fork)
                  : story.holdState().word())
              + (by == null ? "" : " by " + by.shown())
              + suffix(", assigned to ", fork.text(RecordField.ASSIGNEE))
              + suffix(", id ", fork.text(RecordField.APPROVAL_ID))
              + (fork.is(RecordField.REPEAT, "true") ? ", a repeat of an approved call" : ""));
    }
    add(facts, "Irreversible", fork.is(RecordField.IRREVERSIBLE, true) ? "yes" : null);
    boolean hasSecret = fork.is(RecordField.CREDENTIAL_ACCESS, true);
    add(facts, "Secrets", hasSecret ? "found in this call" : null);
    add(facts, "Guarded", RecordedResult.describe(fork));
    CallState own = CallState.of(fork);
    // What the caller was told of a hold is no longer so once there is an answer.
    if (own != CallState.HELD || told.state() == CallState.HELD) {
      add(facts, "Outcome", own.word() + suffix(": ", fork.text(RecordField.SUMMARY)));
    }
    return facts;
  }

  /** Who, when and where. */
  public static List<Fact> circumstances(ParsedRecord fork) {
    List<Fact> facts = new ArrayList<>();
    Number duration = fork.number(RecordField.DURATION);
    add(facts, "Time", fork.time() == null ? null : ReadableNumbers.time(fork.time()) + " UTC");
    add(facts, "Took", duration == null ? null : duration + " ms");
    add(facts, "Action", fork.text(RecordField.ACTION));
    add(facts, "Task", fork.text(RecordField.TASK));
    boolean isHold = fork.is(RecordField.TYPE, "approval_pending");
    add(facts, "Capture", isHold ? null : fork.text(RecordField.TYPE));
    add(facts, "Agent", fork.text(RecordField.AGENT));
    add(facts, "User", fork.text(RecordField.PRINCIPAL_ID));
    add(facts, "Roles", String.join(", ", fork.texts(RecordField.ROLES)));
    add(facts, "Tenant", fork.text(RecordField.TENANT));
    add(facts, "Conversation", fork.text(RecordField.CONVERSATION));
    add(facts, "Trace", fork.text(RecordField.TRACE_ID));
    add(facts, "Model", fork.text(RecordField.MODEL));
    add(facts, "Source", fork.text(RecordField.SOURCE));
    add(facts, "Labels", fork.text(RecordField.LABELS));
    add(facts, "Context", fork.text(RecordField.CONTEXT_REFS));
    add(facts, "Commit", fork.text(RecordField.COMMIT));
    add(facts, "CI", fork.text(RecordField.CI));
    add(facts, "Decision", fork.text(RecordField.DECISION_ID));
    add(facts, "Parent", fork.text(RecordField.PARENT));
    return facts;
  }

  /** The run's start, people and code, as short phrases. */
  public static List<String> setting(RunReport run) {
    List<String> phrases = new ArrayList<>();
    if (run.counts().first() != null) {
      phrases.add(ReadableNumbers.time(run.counts().first()) + " UTC");
    }
    phrase(phrases, "user ", run.counts().of(RunCounts.Topic.PRINCIPAL).names(), 60);
    phrase(phrases, "conversation ", run.counts().of(RunCounts.Topic.CONVERSATION).names(), 60);
    phrase(phrases, "commit ", run.counts().of(RunCounts.Topic.COMMIT).names(), 7);
    return phrases;
  }

  private static void phrase(List<String> phrases, String label, Set<String> names, int length) {
    if (!names.isEmpty()) {
      String name = names.iterator().next();
      String others = names.size() > 1 ? " and " + (names.size() - 1) + " more" : "";
      phrases.add(label + name.substring(0, Math.min(length, name.length())) + others);
    }
  }

  private static String whyStopped(ParsedRecord fork) {
    String reason =
        suffix(": ", fork.text(RecordField.RULE_REASON, fork.text(RecordField.SUMMARY, "")));
    if (fork.is(RecordField.TYPE, "deliberation_required")) {
      return "Denied by strict capture: the call came with no deliberation";
    }
    if (fork.is(RecordField.APPROVAL_STATE, "pending")) {
      String given = fork.text(RecordField.APPROVAL_REASON);
      return "Held for "
          + fork.text(RecordField.ASSIGNEE, "approval")
          + (fork.has(RecordField.RULE) ? byRule(fork) : "")
          + (given == null ? reason : ": " + given);
    }
    if (fork.is(RecordField.APPROVAL_STATE, "rejected")) {
      return "Rejected" + approver(fork) + suffix(": ", fork.text(RecordField.APPROVAL_REASON));
    }
    if (fork.is(RecordField.APPROVAL_STATE, "expired")) {
      boolean voided = CallState.of(fork) == CallState.VOIDED;
      return voided ? "Its approval was voided" : "Its approval expired";
    }
    if (fork.is(RecordField.RULE_ERROR, true)) {
      return reason.isEmpty()
          ? "Denied" + byRule(fork) + ", which could not be evaluated"
          : "Denied" + reason;
    }
    if (fork.is(RecordField.EFFECT, "deny") && !fork.is(RecordField.ENFORCED, false)) {
      return "Denied" + byRule(fork) + reason;
    }
    // A bounded decision's summary starts with its outcome, which the label already gives.
    String summary = fork.text(RecordField.SUMMARY, "");
    String outcome = fork.text(RecordField.DECISION_OUTCOME, "") + ": ";
    return CallState.of(fork).label
        + suffix(" by rule ", String.join(", ", fork.texts(RecordField.VIOLATIONS)))
        + suffix(": ", summary.startsWith(outcome) ? summary.substring(outcome.length()) : summary);
  }

  private static CallState verdict(ParsedRecord fork) {
    return switch (fork.text(RecordField.EFFECT, "")) {
      case "allow" -> CallState.ALLOWED;
      case "require_approval" -> CallState.HELD;
      case "deny" -> CallState.DENIED;
      default -> CallState.UNKNOWN;
    };
  }

  private static String wouldHave(ParsedRecord fork) {
    for (ParsedRecord observed : fork.items(RecordField.OBSERVED)) {
      if (!observed.is(RecordField.OBSERVED_EFFECT, "allow")) {
        return would(observed.is(RecordField.OBSERVED_EFFECT, "deny"))
            + suffix(" by rule ", observed.text(RecordField.OBSERVED_RULE));
      }
    }
    return would(fork.is(RecordField.EFFECT, "deny"))
        + byRule(fork)
        + suffix(": ", fork.text(RecordField.RULE_REASON));
  }

  private static String would(boolean deny) {
    return "It would have been " + (deny ? "denied" : "held");
  }

  private static String byRule(ParsedRecord fork) {
    return fork.has(RecordField.RULE) ? " by rule " + fork.text(RecordField.RULE) : " by default";
  }

  private static String approver(ParsedRecord entry) {
    return suffix(" by ", entry.text(RecordField.APPROVER))
        + (entry.is(RecordField.APPROVER_VERIFIED, false) ? " (unverified)" : "");
  }

  private static String suffix(String joiner, @Nullable String text) {
    return text == null || text.isEmpty() ? "" : joiner + text;
  }

  private static void add(List<Fact> facts, String label, @Nullable String text) {
    if (text != null && !text.isEmpty()) {
      facts.add(new Fact(label, text));
    }
  }
}
