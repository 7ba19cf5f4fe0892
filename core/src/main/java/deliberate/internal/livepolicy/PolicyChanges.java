package deliberate.internal.livepolicy;

import deliberate.internal.activepolicy.ActivePolicy;
import deliberate.internal.activepolicy.PolicySnapshot;
import deliberate.internal.config.Config;
import deliberate.internal.event.EventRecorder;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.format.RecordContext;
import deliberate.internal.json.Json;
import deliberate.internal.notice.RedactedWarnings;
import deliberate.internal.policy.Policy;
import deliberate.internal.policy.RuleChanges;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Puts a changed policy in force, and tells the operator and the record what changed. */
public record PolicyChanges(
    ActivePolicy policy, EventRecorder recorder, RedactedWarnings warnings) {
  /** The {@code decision_type} of the event. */
  private static final String EVENT = "policy_changed";

  /**
   * Swaps the config for what {@code change} makes of it. If that throws, nothing changes.
   *
   * @param action what was done, as in "reload deliberate.yaml"
   * @param details more fields for the event
   */
  synchronized void apply(
      UnaryOperator<Config> change, String action, String actor, Map<String, Object> details) {
    PolicySnapshot before = policy.get();
    policy.swap(change.apply(before.config()));
    PolicySnapshot after = policy.get();
    List<String> keys = keysChanged(before, after);
    if (keys.isEmpty() && !details.containsKey("version")) {
      return;
    }
    RuleChanges rules = RuleChanges.between(before.rules(), after.rules());
    Map<String, Object> section =
        Json.object(
            "digest", after.text().digest(),
            "previous_digest", before.text().digest(),
            "mode", after.enforces() ? "enforce" : "observe",
            "keys", keys,
            "added", rules.added(),
            "changed", rules.changed(),
            "removed", rules.removed());
    List<String> phrases = rules.phrases();
    keys.stream().filter(key -> !key.equals("policy")).forEach(key -> phrases.add("new " + key));
    phrases.add(
        "mode " + section.get("mode") + (after.rules().allowsEverything() ? " with no rules" : ""));
    String summary = String.join("; ", phrases);
    Map<String, Object> all = new LinkedHashMap<>(details);
    all.putAll(section);
    record(recorder, action, actor, all, summary);
    say("policy changed (" + action + "): " + summary);
    after.rules().impossibleConditions().forEach(warnings);
    if (remembersMore(before, after.rules())) {
      say(
          "warning: the new rules ask about earlier calls or results, which the old ones did not"
              + " keep, so they see conversations only from now on");
    }
  }

  static void record(
      EventRecorder recorder,
      String action,
      String actor,
      Map<String, Object> change,
      @Nullable String summary) {
    Fork line = recorder.line(new RecordContext("change the policy", null, null));
    recorder.record(line.event(EVENT, action, actor, false).section("change", change), summary);
  }

  void say(String message) {
    warnings.notices().say(warnings.redactor().begin().text(message));
  }

  private static List<String> keysChanged(PolicySnapshot before, PolicySnapshot after) {
    Config was = before.config();
    Config now = after.config();
    List<String> keys = new ArrayList<>();
    if (!before.text().digest().equals(after.text().digest())) {
      keys.add("policy");
    }
    if (was.mode() != now.mode()) {
      keys.add("mode");
    }
    if (!was.capture().equals(now.capture())) {
      keys.add("capture");
    }
    if (!was.console().users().equals(now.console().users())) {
      keys.add("console.users");
    }
    return keys;
  }

  private static boolean remembersMore(PolicySnapshot before, Policy after) {
    return (after.readsOrigins() && !before.needs(Policy::readsOrigins))
        || (after.readsPast() && !before.needs(Policy::readsPast));
  }
}
