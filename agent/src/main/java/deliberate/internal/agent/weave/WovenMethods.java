package deliberate.internal.agent.weave;

import deliberate.internal.engine.Engine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Numbers the woven methods, and runs their hooks. */
public final class WovenMethods {
  private final Engine engine;
  private final List<WovenMethod> sites = new CopyOnWriteArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();

  /** Hooks hang from the woven class, so that they go when its application is undeployed. */
  private final ClassValue<Map<WovenMethod, Hook>> hooks =
      new ClassValue<>() {
        @Override
        protected Map<WovenMethod, Hook> computeValue(Class<?> owner) {
          return new ConcurrentHashMap<>();
        }
      };

  public WovenMethods(Engine engine) {
    this.engine = engine;
  }

  synchronized int number(WovenMethod site) {
    Integer number = numbers.get(site.key());
    if (number == null) {
      number = sites.size();
      sites.add(site);
      numbers.put(site.key(), number);
    }
    return number;
  }

  public HookedCall enter(
      Class<?> owner, int number, @Nullable Object self, @Nullable Object[] args) throws Throwable {
    WovenMethod site = sites.get(number);
    HookedCall join = new HookedCall(owner, self, args, engine.notices());
    try {
      hook(owner, site).enter(join);
    } catch (Exception | LinkageError fault) {
      join.warn(fault);
      if (site.guards() && engine.gate().failsClosed()) {
        IllegalStateException stop =
            new IllegalStateException(
                "Deliberate stopped a call, because its guard on "
                    + site.key()
                    + " failed: "
                    + fault,
                fault);
        join.threw(stop);
        throw stop;
      }
    }
    Throwable raised = join.raised();
    if (raised != null || join.skipped) {
      join.release();
    }
    if (raised != null) {
      throw raised;
    }
    return join;
  }

  private Hook hook(Class<?> owner, WovenMethod site) throws ReflectiveOperationException {
    Map<WovenMethod, Hook> linked = hooks.get(owner);
    Hook hook = linked.get(site);
    if (hook == null) {
      Hook fresh = site.link(owner);
      Hook raced = linked.putIfAbsent(site, fresh);
      hook = raced == null ? fresh : raced;
    }
    return hook;
  }
}
