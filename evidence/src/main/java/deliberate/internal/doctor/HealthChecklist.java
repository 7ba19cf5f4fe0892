package deliberate.internal.doctor;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.check.CaptureWeakness;
import deliberate.internal.check.RunCounts;
import deliberate.internal.check.RunIntegrity;
import deliberate.internal.check.RunReport;
import deliberate.internal.record.ParsedRecord;
import deliberate.internal.record.RecordField;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes in runs, then says what is healthy and how to mend the rest. */
public final class HealthChecklist {
  /** Only a failure makes {@code doctor} exit with 1. */
  public enum Level {
    OK,
    WARN,
    FAIL
  }

  /** One line of the checklist; {@code fix} is null if there is nothing to do. */
  public record Item(String check, Level level, String finding, @Nullable String fix) {
    /** This item with the names after its finding or, if there are none, a healthy one. */
    Item naming(List<String> names, String healthy) {
      return names.isEmpty()
          ? ok(check, healthy)
          : new Item(check, level, finding + ": " + some(names), fix);
    }
  }

  private static final Duration STALE = Duration.ofHours(1);
  private static final int MAX_NAMED = 5;
  private static final Map<CaptureWeakness, String> HEALTHY =
      Map.of(
          CaptureWeakness.EMPTY_ALTERNATIVES, "No deliberation has empty alternatives",
          CaptureWeakness.ACTION_TOOL_MISMATCH, "Every action agrees with its tool",
          CaptureWeakness.UNTRACKED_EXECUTION, "No call ran untracked",
          CaptureWeakness.DELIBERATION_REQUIRED, "No call was refused for want of a deliberation");

  private final RunCounts total = new RunCounts();
  private final List<String> invalid = new ArrayList<>();
  private final List<String> unsealed = new ArrayList<>();
  private final Map<String, Instant> pending = new TreeMap<>();
  private final Set<String> answered = new HashSet<>();
  private long runs;

  public void add(RunReport run) {
    runs++;
    total.addAll(run.counts());
    if (!run.valid()) {
      invalid.add(run.id());
    }
    if (run.integrity() == RunIntegrity.OPEN) {
      unsealed.add(run.id());
    }
    for (Map.Entry<String, ParsedRecord> approval : run.approvals().entrySet()) {
      Instant asked = approval.getValue().time();
      if (!approval.getValue().is(RecordField.APPROVAL_STATE, "pending")) {
        answered.add(approval.getKey());
      } else if (asked != null) {
        pending.putIfAbsent(approval.getKey(), asked);
      }
    }
  }

  /** Goes by the store's pending approvals, and when each was asked, in place of the runs'. */
  public void setPending(Map<String, Instant> inStore) {
    answered.clear();
    pending.clear();
    pending.putAll(inStore);
  }

  public long runs() {
    return runs;
  }

  public RunCounts total() {
    return total;
  }

  /** {@code ruleIds} are the rules of the config in force. */
  public List<Item> items(List<String> ruleIds, Instant now) {
    List<Item> items = new ArrayList<>();

    items.add(deliberation());
    for (CaptureWeakness weakness : CaptureWeakness.values()) {
      long forks = total.of(RunCounts.Topic.WEAKNESS).of(weakness.key());
      String healthy = HEALTHY.get(weakness);
      if (forks > 0 && weakness != CaptureWeakness.NOT_ASKED) {
        String finding = count(forks, "fork") + ": " + weakness.description;
        items.add(warn(weakness.key(), finding, weakness.fix));
      } else if (healthy != null) {
        items.add(ok(weakness.key(), healthy));
      }
    }
    String fix = "`deliberate validate RUN` names the line";
    items.add(
        new Item("valid", Level.FAIL, "Runs that fail validation", fix)
            .naming(invalid, "Every run passes validation"));
    items.add(
        warn("sealed", "Unsealed runs", "if their process has died, run `deliberate recover`")
            .naming(unsealed, "No run is left unsealed"));
    items.add(staleApprovals(now));
    items.add(ruleErrors());
    items.add(idleRules(ruleIds));
    return items;
  }

  private Item deliberation() {
    long percent = total.forks() == 0 ? 100 : 100 * total.deliberated() / total.forks();
    String finding =
        "%s of %s deliberated (%s%%)"
            .formatted(total.deliberated(), count(total.forks(), "fork"), percent);
    if (total.deliberated() == total.forks()) {
      return ok("deliberated", finding);
    }
    boolean unasked = total.of(RunCounts.Topic.WEAKNESS).of(CaptureWeakness.NOT_ASKED.key()) > 0;
    String fix =
        unasked
            ? "set capture.mode to best-effort or strict, and check capture.tools"
            : "put the deliberation instructions in the system prompt";
    return warn("deliberated", finding, fix);
  }

  private Item staleApprovals(Instant now) {
    List<String> stale = new ArrayList<>(pending.keySet());
    stale.removeAll(answered);
    stale.removeIf(id -> !pending.getOrDefault(id, now).plus(STALE).isBefore(now));
    String fix =
        "see `deliberate approvals list`; set approvals.slack or approvals.webhook so that someone is told";
    return warn("approvals", "Stale approvals, with no answer after an hour", fix)
        .naming(stale, "No approval has waited over an hour");
  }

  private Item ruleErrors() {
    List<String> rules =
        total.of(RunCounts.Topic.RULE_ERROR).asMap().entrySet().stream()
            .map(rule -> rule.getKey() + " (" + count(rule.getValue(), "call") + ")")
            .toList();
    String fix =
        "`deliberate runs --status blocked` finds the runs, and `replay RUN` the cause; check the field's name, and use has() only if it may be absent";
    return new Item("rule_errors", Level.FAIL, "Rules that ended in an error", fix)
        .naming(rules, "No rule ended in an error");
  }

  private Item idleRules(List<String> ruleIds) {
    if (ruleIds.isEmpty()) {
      return warn("idle_rules", "The config has no rules", "`deliberate policy init` drafts some");
    }
    List<String> idle = new ArrayList<>(ruleIds);
    idle.removeAll(total.of(RunCounts.Topic.RULE).names());
    idle.removeAll(total.of(RunCounts.Topic.RULE_ERROR).names());
    var fix = "fine for a guard against rare harm; `deliberate policy test` shows that it can fire";
    return warn("idle_rules", "Rules that never fired", fix).naming(idle, "Every rule has fired");
  }

  static Item ok(String check, String finding) {
    return new Item(check, Level.OK, finding, null);
  }

  public static Item warn(String check, String finding, @Nullable String fix) {
    return new Item(check, Level.WARN, finding, fix);
  }

  static String some(Collection<String> names) {
    return String.join(", ", names.stream().limit(MAX_NAMED).toList())
        + (names.size() > MAX_NAMED ? " and " + (names.size() - MAX_NAMED) + " more" : "");
  }
}
