package deliberate.internal.doctor;

import static deliberate.internal.text.Words.count;

import deliberate.internal.check.Counts;
import deliberate.internal.check.Integrity;
import deliberate.internal.check.RunReport;
import deliberate.internal.check.Tally;
import deliberate.internal.check.Weakness;
import deliberate.internal.record.Entry;
import deliberate.internal.record.Field;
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
public final class Checkup {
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
  private static final Map<Weakness, String> HEALTHY =
      Map.of(
          Weakness.EMPTY_ALTERNATIVES, "No deliberation has empty alternatives",
          Weakness.ACTION_TOOL_MISMATCH, "Every action agrees with its tool",
          Weakness.UNTRACKED_EXECUTION, "No call ran untracked",
          Weakness.DELIBERATION_REQUIRED, "No call was refused for want of a deliberation");

  private final Tally total = new Tally();
  private final List<String> invalid = new ArrayList<>();
  private final List<String> unsealed = new ArrayList<>();
  private final Map<String, Instant> pending = new TreeMap<>();
  private final Set<String> answered = new HashSet<>();
  private long runs;

  public void add(RunReport run) {
    runs++;
    total.addAll(run.tally());
    if (!run.valid()) {
      invalid.add(run.id());
    }
    if (run.integrity() == Integrity.OPEN) {
      unsealed.add(run.id());
    }
    for (Map.Entry<String, Entry> approval : run.approvals().entrySet()) {
      Instant asked = approval.getValue().time();
      if (!approval.getValue().is(Field.APPROVAL_STATE, "pending")) {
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

  public Tally total() {
    return total;
  }

  /** {@code ruleIds} are the rules of the config in force. */
  public List<Item> items(List<String> ruleIds, Instant now) {
    List<Item> items = new ArrayList<>();
    items.add(frameworks());
    items.add(deliberation());
    for (Weakness weakness : Weakness.values()) {
      long forks = total.of(Tally.Topic.WEAKNESS).of(weakness.key());
      String healthy = HEALTHY.get(weakness);
      if (forks > 0 && weakness != Weakness.NOT_ASKED) {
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
    Counts hooked = total.of(Tally.Topic.FRAMEWORK);
    Counts sources = total.of(Tally.Topic.SOURCE);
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
    boolean unasked = total.of(Tally.Topic.WEAKNESS).of(Weakness.NOT_ASKED.key()) > 0;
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
        total.of(Tally.Topic.RULE_ERROR).asMap().entrySet().stream()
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
                    total.of(Tally.Topic.RULE).of(id) + total.of(Tally.Topic.RULE_ERROR).of(id)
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
