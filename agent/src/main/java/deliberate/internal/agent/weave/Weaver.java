package deliberate.internal.agent.weave;

import deliberate.internal.adapter.AdapterServices;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sees every class load, and wakes the bytecode library only for those that a planner wants. The
 * JVM ignores a transformer's exception in silence, so this never lets one out.
 */
public final class Weaver implements ClassFileTransformer {
  private final WeavingPlanner[] planners;
  private final WovenMethods sites;
  private final AdapterServices services;
  private final @Nullable ClassLoader ours = Weaver.class.getClassLoader();
  private final ClassLoader platform = ClassLoader.getPlatformClassLoader();

  public Weaver(List<WeavingPlanner> planners, WovenMethods sites, AdapterServices services) {
    this.planners = planners.toArray(new WeavingPlanner[0]);
    this.sites = sites;
    this.services = services;
  }

  /** Also weaves the classes that were loaded before the agent came. */
  public void install(Instrumentation instrumentation) {
    instrumentation.addTransformer(this, true);
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      if (isHosts(loaded.getClassLoader())
          && instrumentation.isModifiableClass(loaded)
          && isWanted(loaded.getName().replace('.', '/'))) {
        try {
          instrumentation.retransformClasses(loaded);
        } catch (UnmodifiableClassException | LinkageError e) {
          String message = loaded.getName() + " was loaded already and cannot be hooked: " + e;
          if (services.gate().failsClosed() && !(e instanceof NoClassDefFoundError)) {
            throw new IllegalStateException(message, e);
          }
          services.notices().warnOnce(message, message);
        }
      }
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (name == null || !isHosts(loader) || !isWanted(name)) {
      return null;
    }
    WeavingPlan plan = new WeavingPlan(name, bytes);
    try {
      for (WeavingPlanner planner : planners) {
        if (planner.mayWant(name)) {
          planner.plan(plan, loader);
        }
      }
      if (plan.unguardable != null) {
        String message = report(plan.unguardable);
        if (services.gate().failsClosed()) {
          return Rewriter.rewrite(plan, sites, new Roadblock(message));
        }
      }
      return plan.sites.isEmpty() && plan.lambdas.isEmpty()
          ? null
          : Rewriter.rewrite(plan, sites, null);
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      report(name.replace('/', '.') + " cannot be hooked (" + e + ")");
      // Bytes that are no class: the only way left to keep it from running unguarded.
      return services.gate().failsClosed() ? new byte[] {0} : null;
    }
  }

  private String report(String cause) {
    String message =
        cause
            + (services.gate().failsClosed()
                ? ", so its tools will not run. Use a version that Deliberate supports, or set"
                    + " mode: observe"
                : ", so its tool calls are not recorded");
    services.notices().warnOnce(cause, message);
    return message;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isHosts(@Nullable ClassLoader loader) {
    return loader != null
        && loader != ours
        && loader != platform
        && !(loader instanceof HookLoader);
  }

  private boolean isWanted(String name) {
    for (WeavingPlanner planner : planners) {
      if (planner.mayWant(name)) {
        return true;
      }
    }
    return false;
  }

  /** Goes on every method of a class whose hook point is missing. */
  private record Roadblock(String key) implements WovenMethod, Hook {

    @Override
    public Hook link(Class<?> owner) {
      return this;
    }

    @Override
    public void enter(HookedCall hooked) {
      hooked.raise(new IllegalStateException("Deliberate: " + key));
    }
  }
}
