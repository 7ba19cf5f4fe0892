package deliberate.internal.activepolicy;

import deliberate.api.Rule;
import deliberate.internal.capture.Capture;
import deliberate.internal.config.Config;
import deliberate.internal.journal.format.PolicyText;
import deliberate.internal.policy.Judgement;
import deliberate.internal.policy.Policy;
import deliberate.internal.policy.PolicyInput;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that decides a call, as it stood at one moment.
 *
 * @param config as it was then; the store, journal and hooks keep the one that they started with
 * @param javaRules those that the application has added in code, oldest first
 */
public record PolicySnapshot(
    Config config,
    Capture capture,
    PolicyText text,
    List<Rule> javaRules,
    @Nullable ShadowPolicy shadow) {

  /** The rules of the config. */
  public Policy rules() {
    return config.policy();
  }

  /** Whether the rules or their shadow's need something, such as history, to be kept. */
  public boolean needs(Predicate<Policy> need) {
    return need.test(rules()) || (shadow != null && need.test(shadow.rules()));
  }

  /** False in {@code mode: observe}, where verdicts are only recorded. */
  public boolean enforces() {
    return config.mode() == Config.Mode.ENFORCE;
  }

  /** Whether a fault of ours must stop a tool. */
  public boolean failsClosed() {
    return config.failsClosed() || (enforces() && !javaRules.isEmpty());
  }

  /** What the config's rules and then the application's say. It has no effect. */
  public Judgement judge(PolicyInput input, @Nullable String conversation) {
    return tighten(rules().judge(input), input, conversation);
  }

  /** Adds the say of the application's rules to that of the config's. */
  public Judgement tighten(Judgement judgement, PolicyInput input, @Nullable String conversation) {
    return javaRules.isEmpty()
        ? judgement
        : JavaRules.tighten(judgement, javaRules, input, conversation);
  }

  PolicySnapshot withJavaRules(Consumer<List<Rule>> change) {
    List<Rule> changed = new ArrayList<>(javaRules);
    change.accept(changed);
    return new PolicySnapshot(config, capture, text, List.copyOf(changed), shadow);
  }
}
