package deliberate.internal.replay;

import deliberate.internal.check.RunReport;
import deliberate.internal.check.Tally;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.record.Entry;
import deliberate.internal.record.Field;
import deliberate.internal.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a line means, in words. They hold untrusted text, which whoever shows them must escape. */
public final class Story {
  /** A labelled piece of a fork. */
  public record Fact(String label, String text) {}

  /** How much attention a line deserves. */
  public enum Tone {
    STOPPED,
    HELD,
    FAILED,
    UNKNOWN,
    FINE
  }

  private Story() {}

  public static Tone tone(Entry fork) {
    return switch (fork.status()) {
      case "blocked" -> fork.is(Field.APPROVAL_STATE, "pending") ? Tone.HELD : Tone.STOPPED;
      case "failure" -> Tone.FAILED;
      case "success" -> fork.wouldHaveStopped() ? Tone.HELD : Tone.FINE;
      default -> Tone.UNKNOWN;
    };
  }

  /** {@code 2 of 7 forks stopped, 1 failed} */
  public static String headline(Tally tally) {
    String forks = Words.count(tally.forks(), "fork");
    return (tally.blocked() == 0
            ? forks + ", none stopped"
            : tally.blocked() + " of " + forks + " stopped")
        + (tally.failed() == 0 ? "" : ", " + tally.failed() + " failed")
        + (tally.wouldHaveStopped() == 0
            ? ""
            : ", " + tally.wouldHaveStopped() + " flagged in observe mode");
  }

  /**
   * What the call was. A described action is the model's own claim, so where it does not name the
   * tool, the tool comes first.
   */
  public static String call(Entry fork) {
    String tool = fork.text(Field.TOOL);
    return tool == null || fork.action().startsWith(tool + "(") || fork.action().equals(tool)
        ? fork.action()
        : tool + ": " + fork.action();
  }

  /** Why a fork was stopped or needs a look; null for a plain success. */
  public static @Nullable String why(Entry fork, RunReport run) {
    if (fork.isBlocked()) {
      return whyStopped(fork, run);
    }
    if (fork.wouldHaveStopped()) {
      return "Ran in observe mode. " + wouldHave(fork);
    }
    if (!fork.is(Field.STATUS, "success")) {
      String what = fork.is(Field.STATUS, "failure") ? "Failed" : "Outcome unknown";
      return what + suffix(": ", fork.text(Field.SUMMARY));
    }
    return fork.is(Field.APPROVAL_STATE, "approved") ? "Approved" + approver(fork) : null;
  }

  /** Who caused an event. */
  public static String event(Entry event) {
    return event.action()
        + suffix(", by ", event.text(Field.ACTOR_NAME))
        + (event.is(Field.ACTOR_VERIFIED, false) ? " (unverified)" : "");
  }

  /** How the run ended. */
  public static String ending(Entry seal) {
    return "Run ended, outcome " + seal.status() + suffix(": ", seal.text(Field.SUMMARY));
  }

  /** The arguments, one fact each, whole; or one fact if they are not an object. */
  public static List<Fact> arguments(Entry fork, Field which) {
    return arguments(fork.text(which));
  }

  public static List<Fact> arguments(@Nullable String text) {
    List<Fact> facts = new ArrayList<>();
    if (text != null) {
      try {
        for (Map.Entry<String, @Nullable Object> argument : Json.parseObject(text).entrySet()) {
          Object value = argument.getValue();
          // Quotes tell the string "9000" from the number; long text reads better without them.
          facts.add(
              new Fact(
                  argument.getKey(),
                  value instanceof String lines && lines.contains("\n")
                      ? lines
                      : Json.write(value)));
        }
      } catch (JsonException e) {
        facts.add(new Fact("(raw text)", text));
      }
    }
    return facts;
  }

  /** The verdict, approval and outcome. */
  public static List<Fact> findings(Entry fork) {
    List<Fact> facts = new ArrayList<>();
    if (fork.has(Field.CONFIDENCE_VALUE)) {
      String kind = fork.text(Field.CONFIDENCE_KIND, "self_report");
      add(
          facts,
          "Confidence",
          Words.fraction(fork.number(Field.CONFIDENCE_VALUE))
              + (kind.equals("self_report") ? ", self-reported" : ", " + kind)
              + suffix("; signals ", fork.text(Field.CONFIDENCE_SIGNALS)));
    }
    if (fork.has(Field.EFFECT)) {
      add(
          facts,
          "Policy",
          fork.text(Field.EFFECT)
              + byRule(fork)
              + (fork.is(Field.ENFORCED, false) ? " (not enforced)" : "")
              + suffix(": ", fork.text(Field.RULE_REASON)));
    }
    add(
        facts,
        fork.is(Field.APPROVAL_STATE, "approved") ? "Matched" : "Violations",
        String.join(", ", fork.texts(Field.VIOLATIONS)));
    if (fork.has(Field.APPROVAL)) {
      add(
          facts,
          "Approval",
          fork.text(Field.APPROVAL_STATE, "asked")
              + approver(fork)
              + suffix(", assigned to ", fork.text(Field.ASSIGNEE))
              + suffix(", id ", fork.text(Field.APPROVAL_ID))
              + (fork.is(Field.REPEAT, "true") ? ", a repeat of an approved call" : "")
              + suffix(": ", fork.text(Field.APPROVAL_REASON)));
    }
    add(facts, "Irreversible", fork.is(Field.IRREVERSIBLE, true) ? "yes" : null);
    add(facts, "Secrets", fork.is(Field.CREDENTIAL_ACCESS, true) ? "found in this call" : null);
    add(facts, "Outcome", fork.status() + suffix(": ", fork.text(Field.SUMMARY)));
    return facts;
  }

  /** Who, when and where. */
  public static List<Fact> circumstances(Entry fork) {
    List<Fact> facts = new ArrayList<>();
    Number duration = fork.number(Field.DURATION);
    add(facts, "Time", fork.time() == null ? null : Words.time(fork.time()) + " UTC");
    add(facts, "Took", duration == null ? null : duration + " ms");
    add(facts, "Action", fork.text(Field.ACTION));
    add(facts, "Task", fork.text(Field.TASK));
    add(facts, "Capture", fork.text(Field.TYPE));
    add(facts, "User", fork.text(Field.PRINCIPAL_ID));
    add(facts, "Roles", String.join(", ", fork.texts(Field.ROLES)));
    add(facts, "Tenant", fork.text(Field.TENANT));
    add(facts, "Conversation", fork.text(Field.CONVERSATION));
    add(facts, "Trace", fork.text(Field.TRACE_ID));
    add(facts, "Model", fork.text(Field.MODEL));
    add(facts, "Source", fork.text(Field.SOURCE));
    add(facts, "Labels", fork.text(Field.LABELS));
    add(facts, "Context", fork.text(Field.CONTEXT_REFS));
    add(facts, "Commit", fork.text(Field.COMMIT));
    add(facts, "CI", fork.text(Field.CI));
    add(facts, "Decision", fork.text(Field.DECISION_ID));
    add(facts, "Parent", fork.text(Field.PARENT));
    return facts;
  }

  /** The run's start, people and code, as short phrases. */
  public static List<String> setting(RunReport run) {
    List<String> phrases = new ArrayList<>();
    if (run.tally().first() != null) {
      phrases.add(Words.time(run.tally().first()) + " UTC");
    }
    phrase(phrases, "user ", List.copyOf(run.principals().names()), 60);
    phrase(phrases, "conversation ", List.copyOf(run.conversations().names()), 60);
    phrase(phrases, "commit ", List.copyOf(run.tally().of(Tally.Topic.COMMIT).names()), 7);
    return phrases;
  }

  private static void phrase(List<String> phrases, String label, List<String> names, int length) {
    if (!names.isEmpty()) {
      String name = names.get(0);
      phrases.add(
          label
              + name.substring(0, Math.min(length, name.length()))
              + (names.size() > 1 ? " and " + (names.size() - 1) + " more" : ""));
    }
  }

  private static String whyStopped(Entry fork, RunReport run) {
    String reason = suffix(": ", fork.text(Field.RULE_REASON, fork.text(Field.SUMMARY, "")));
    if (fork.is(Field.TYPE, "deliberation_required")) {
      return "Refused by strict capture: the call came with no deliberation";
    }
    if (fork.is(Field.APPROVAL_STATE, "pending")) {
      Entry latest = run.approvals().getOrDefault(fork.text(Field.APPROVAL_ID, ""), fork);
      return "Held for "
          + fork.text(Field.ASSIGNEE, "approval")
          + (fork.has(Field.RULE) ? byRule(fork) : "")
          + (fork.has(Field.APPROVAL_REASON) ? ": " + fork.text(Field.APPROVAL_REASON) : reason)
          + (latest.is(Field.APPROVAL_STATE, "pending")
              ? ""
              : " (later "
                  + latest.text(Field.APPROVAL_STATE, "answered")
                  + approver(latest)
                  + ")");
    }
    if (fork.is(Field.APPROVAL_STATE, "rejected")) {
      return "Rejected" + approver(fork) + suffix(": ", fork.text(Field.APPROVAL_REASON));
    }
    if (fork.is(Field.APPROVAL_STATE, "expired")) {
      return "Its approval expired";
    }
    if (fork.is(Field.RULE_ERROR, true)) {
      return reason.isEmpty()
          ? "Denied" + byRule(fork) + ", which could not be evaluated"
          : "Denied" + reason;
    }
    if (fork.is(Field.EFFECT, "deny") && !fork.is(Field.ENFORCED, false)) {
      return "Denied" + byRule(fork) + reason;
    }
    return "Blocked"
        + suffix(" by rule ", String.join(", ", fork.texts(Field.VIOLATIONS)))
        + suffix(": ", fork.text(Field.SUMMARY));
  }

  private static String wouldHave(Entry fork) {
    for (Entry observed : fork.items(Field.OBSERVED)) {
      if (!observed.is(Field.OBSERVED_EFFECT, "allow")) {
        return would(observed.is(Field.OBSERVED_EFFECT, "deny"))
            + suffix(" by rule ", observed.text(Field.OBSERVED_RULE));
      }
    }
    return would(fork.is(Field.EFFECT, "deny"))
        + byRule(fork)
        + suffix(": ", fork.text(Field.RULE_REASON));
  }

  private static String would(boolean deny) {
    return "It would have been " + (deny ? "denied" : "held");
  }

  private static String byRule(Entry fork) {
    return fork.has(Field.RULE) ? " by rule " + fork.text(Field.RULE) : " by default";
  }

  private static String approver(Entry entry) {
    return suffix(" by ", entry.text(Field.APPROVER))
        + (entry.is(Field.APPROVER_VERIFIED, false) ? " (unverified)" : "");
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
