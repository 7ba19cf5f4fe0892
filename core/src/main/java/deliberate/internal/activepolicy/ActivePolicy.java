package deliberate.internal.activepolicy;

import deliberate.api.Registration;
import deliberate.api.Rule;
import deliberate.internal.config.Config;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Holds the policy in force. A call takes it once, and is judged by that value to its end. */
public final class ActivePolicy {
  private volatile PolicySnapshot current;

  public ActivePolicy(Config config) {
    current = PolicySnapshot.of(config, List.of());
  }

  public PolicySnapshot get() {
    return current;
  }

  /** Puts another config's policy in force for new calls. Rules that were added in Java stay. */
  public synchronized void swap(Config config) {
    current = PolicySnapshot.of(config, current.javaRules());
  }

  public synchronized Registration addRule(Rule rule) {
    current = current.withJavaRules(rules -> rules.add(rule));
    AtomicBoolean inForce = new AtomicBoolean(true);
    return () -> {
      if (inForce.getAndSet(false)) {
        remove(rule);
      }
    };
  }

  private synchronized void remove(Rule rule) {
    current = current.withJavaRules(rules -> rules.remove(rule));
  }
}
