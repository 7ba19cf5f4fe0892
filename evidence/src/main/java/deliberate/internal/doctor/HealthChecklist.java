package deliberate.internal.doctor;

import static deliberate.internal.text.ReadableNumbers.count;

import deliberate.internal.check.CaptureWeakness;
import deliberate.internal.check.NameCounts;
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
  public record Item(String check, Level level, String finding, @Nullable String fix) {}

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
    items.add(frameworks());
    items.add(deliberation());
    for (CaptureWeakness weakness : CaptureWeakness.values()) {
      long forks = total.of(RunCounts.Topic.WEAKNESS).of(weakness.key());
      String healthy = HEALTHY.get(weakness);
      if (forks > 0 && weakness != CaptureWeakness.NOT_ASKED) {
        String finding = count(forks, "fork") + ": " + weakness.description();
        items.add(new Item(weakness.key(), Level.WARN, finding, weakness.fix()));
      } else if (healthy != null) {
        items.add(new Item(weakness.key(), Level.OK, healthy, null));
      }
    }
    items.add(
        unlessEmpty(
            invalid,
            new Item(
                "valid",
                Level.FAIL,
                "Runs that fail validation",
                "`deliberate validate RUN` names the line"),
            "Every run passes validation"));
    items.add(
        unlessEmpty(
            unsealed,
            new Item(
                "sealed",
                Level.WARN,
                "Unsealed runs",
                "if their process has died, run `deliberate recover`"),
            "No run is left unsealed"));
    items.add(staleApprovals(now));
    items.add(ruleErrors());
    items.add(idleRules(ruleIds));
    return items;
  }

  private Item frameworks() {
    NameCounts hooked = total.of(RunCounts.Topic.FRAMEWORK);
    NameCounts sources = total.of(RunCounts.Topic.SOURCE);
    return hooked.total() > 0
        ? new Item("frameworks", Level.OK, "Frameworks hooked: " + some(hooked.names()), null)
        : new Item(
            "frameworks",
            Level.WARN,
            "No seal names a hooked framework"
                + (sources.total() == 0 ? "" : "; calls came through " + some(sources.names())),
            "if the application uses one, start it with -javaagent:deliberate.jar");
  }

  private Item deliberation() {
    long percent = total.forks() == 0 ? 100 : 100 * total.deliberated() / total.forks();
    String finding =
        total.deliberated()
            + " of "
            + count(total.forks(), "fork")
            + " deliberated ("
            + percent
            + "%)";
    if (total.deliberated() == total.forks()) {
      return new Item("deliberated", Level.OK, finding, null);
    }
    boolean unasked = total.of(RunCounts.Topic.WEAKNESS).of(CaptureWeakness.NOT_ASKED.key()) > 0;
    return new Item(
        "deliberated",
        Level.WARN,
        finding,
        unasked
            ? "set capture.mode to best-effort or strict, and check capture.tools"
            : "put the deliberation instructions in the system prompt");
  }

  private Item staleApprovals(Instant now) {
    List<String> stale =
        pending.entrySet().stream()
            .filter(
                hold ->
                    !answered.contains(hold.getKey()) && hold.getValue().plus(STALE).isBefore(now))
            .map(Map.Entry::getKey)
            .toList();
    return unlessEmpty(
        stale,
        new Item(
            "approvals",
            Level.WARN,
            "Stale approvals, with no answer after an hour",
            "see `deliberate approvals list`; set approvals.webhook so that someone is told"),
        "No approval has waited over an hour");
  }

  private Item ruleErrors() {
    return unlessEmpty(
        total.of(RunCounts.Topic.RULE_ERROR).asMap().entrySet().stream()
            .map(rule -> rule.getKey() + " (" + count(rule.getValue(), "call") + ")")
            .toList(),
        new Item(
            "rule_errors",
            Level.FAIL,
            "Rules that ended in an error",
            "`deliberate runs --status blocked` finds the runs, and `replay RUN` the cause; check the field's name, and use has() only if it may be absent"),
        "No rule ended in an error");
  }

  private Item idleRules(List<String> ruleIds) {
    if (ruleIds.isEmpty()) {
      return new Item(
          "idle_rules",
          Level.WARN,
          "The config has no rules",
          "`deliberate policy init` drafts some");
    }
    return unlessEmpty(
        ruleIds.stream()
            .filter(
                id ->
                    total.of(RunCounts.Topic.RULE).of(id)
                            + total.of(RunCounts.Topic.RULE_ERROR).of(id)
                        == 0)
            .toList(),
        new Item(
            "idle_rules",
            Level.WARN,
            "Rules that never fired",
            "fine for a guard against rare harm; `deliberate policy test` shows that it can fire"),
        "Every rule has fired");
  }

  private static Item unlessEmpty(List<String> names, Item bad, String healthy) {
    return names.isEmpty()
        ? new Item(bad.check(), Level.OK, healthy, null)
        : new Item(bad.check(), bad.level(), bad.finding() + ": " + some(names), bad.fix());
  }

  private static String some(Collection<String> names) {
    return String.join(", ", names.stream().limit(MAX_NAMED).toList())
        + (names.size() > MAX_NAMED ? " and " + (names.size() - MAX_NAMED) + " more" : "");
  }
}
