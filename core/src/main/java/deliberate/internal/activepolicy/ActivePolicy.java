package deliberate.internal.activepolicy;

import deliberate.api.Registration;
import deliberate.api.Rule;
import deliberate.internal.capture.Capture;
import deliberate.internal.config.Config;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Holds the policy in force. A call takes it once, and is judged by that value to its end. */
public final class ActivePolicy {
  private final List<Runnable> listeners = new ArrayList<>();
  private final PolicyTexts texts;
  private volatile PolicySnapshot current;

  public ActivePolicy(Config config, PolicyTexts texts) {
    this.texts = texts;
    current =
        new PolicySnapshot(
            config, new Capture(config.capture()), texts.of(config), List.of(), null);
  }

  public PolicySnapshot get() {
    return current;
  }

  /** Puts another config's policy in force for new calls. Rules that were added in Java stay. */
  public synchronized void swap(Config config) {
    Capture capture = current.capture().changedTo(config.capture());
    set(
        new PolicySnapshot(
            config, capture, texts.of(config), current.javaRules(), current.shadow()));
  }

  public synchronized void setShadow(@Nullable ShadowPolicy shadow) {
    set(
        new PolicySnapshot(
            current.config(), current.capture(), current.text(), current.javaRules(), shadow));
  }

  public synchronized Registration addRule(Rule rule) {
    set(current.withJavaRules(rules -> rules.add(rule)));
    AtomicBoolean inForce = new AtomicBoolean(true);
    return () -> {
      if (inForce.getAndSet(false)) {
        remove(rule);
      }
    };
  }

  private synchronized void remove(Rule rule) {
    set(current.withJavaRules(rules -> rules.remove(rule)));
  }

  /** Runs this after each change, on the thread that made it. */
  public synchronized void onChange(Runnable listener) {
    listeners.add(listener);
  }

  private void set(PolicySnapshot next) {
    current = next;
    listeners.forEach(Runnable::run);
  }
}
