package deliberate.internal.agent.weave;

import deliberate.internal.adapter.AdapterServices;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Numbers the woven methods, and runs their hooks. */
public final class WovenMethods {
  private final AdapterServices services;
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

  public WovenMethods(AdapterServices services) {
    this.services = services;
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
    HookedCall hooked = new HookedCall(owner, self, args, services.notices());
    try {
      hook(owner, site).enter(hooked);
    } catch (Exception | LinkageError fault) {
      hooked.warn(fault);
      if (site.guards() && services.gate().failsClosed()) {
        IllegalStateException stop =
            new IllegalStateException(
                "Deliberate stopped a call, because its guard on "
                    + site.key()
                    + " failed: "
                    + fault,
                fault);
        throw hooked.threw(stop);
      }
    }
    Throwable raised = hooked.raised();
    if (raised != null || hooked.skipped) {
      hooked.release();
    }
    if (raised != null) {
      throw raised;
    }
    return hooked;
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
