package deliberate.internal.agent.weave;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.gate.CoverageException;
import deliberate.internal.thread.FullHeap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Numbers the woven methods, and runs their hooks. */
public final class WovenMethods {
  private final AdapterServices services;
  private final List<WovenMethod> methods = new CopyOnWriteArrayList<>();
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

  synchronized int number(WovenMethod method) {
    Integer number = numbers.get(method.key());
    if (number == null) {
      number = methods.size();
      methods.add(method);
      numbers.put(method.key(), number);
    }
    return number;
  }

  @SuppressWarnings("ReferenceEquality")
  public HookedCall enter(
      Class<?> owner, int number, @Nullable Object self, @Nullable Object[] args) throws Throwable {
    WovenMethod method = methods.get(number);
    @Nullable Object[] given = args.clone();
    HookedCall hooked = new HookedCall(owner, self, args, services.notices());
    try {
      hook(owner, method).enter(hooked);
    } catch (CoverageException required) {
      throw hooked.threw(required);
    } catch (Exception | LinkageError fault) {
      hooked.warn(fault);
      if (method.guards() && services.gate().stopsUnjudgedCalls()) {
        String why = "Deliberate stopped a call, because its guard on %s failed: %s";
        String message = why.formatted(method.key(), FullHeap.describe(fault));
        throw hooked.threw(new IllegalStateException(message, fault));
      }
    }
    Throwable raised = hooked.raised();
    if (raised != null || hooked.skipped) {
      hooked.release();
    }
    if (raised != null) {
      throw raised;
    }
    for (int i = 0; i < args.length; i++) {
      hooked.argumentsChanged |= args[i] != given[i];
    }
    return hooked;
  }

  private Hook hook(Class<?> owner, WovenMethod method) throws ReflectiveOperationException {
    Map<WovenMethod, Hook> linked = hooks.get(owner);
    Hook hook = linked.get(method);
    if (hook == null) {
      Hook fresh = method.link(owner);
      Hook raced = linked.putIfAbsent(method, fresh);
      hook = raced == null ? fresh : raced;
    }
    return hook;
  }
}
