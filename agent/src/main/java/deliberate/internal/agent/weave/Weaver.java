package deliberate.internal.agent.weave;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.thread.FullHeap;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.List;
import net.bytebuddy.jar.asm.ClassReader;
import org.jspecify.annotations.Nullable;

/**
 * Sees every class load, and wakes Byte Buddy only for those that a planner wants. The JVM ignores
 * a transformer's exception in silence, so this never lets one out.
 */
public final class Weaver implements ClassFileTransformer {
  /** Bytes that are no class: the last way to keep one from running unguarded. */
  private static final byte[] REJECTED = {0};

  private final WeavingPlanner[] planners;
  private final WovenMethods wovenMethods;
  private final UnhookableClasses unhookable;
  private final AdapterServices services;
  private final SeenClasses seen = new SeenClasses();
  private final @Nullable ClassLoader ours = Weaver.class.getClassLoader();
  private final ClassLoader platform = ClassLoader.getPlatformClassLoader();

  public Weaver(
      List<WeavingPlanner> planners,
      WovenMethods wovenMethods,
      UnhookableClasses unhookable,
      AdapterServices services) {
    this.planners = planners.toArray(new WeavingPlanner[0]);
    this.wovenMethods = wovenMethods;
    this.unhookable = unhookable;
    this.services = services;
  }

  /** Whether it may want a class that it has not been shown. */
  boolean hasMissed(Class<?> loaded) {
    return isHosts(loaded.getClassLoader())
        && !seen.contains(loaded)
        && isWanted(SeenClasses.nameOf(loaded));
  }

  SeenClasses seen() {
    return seen;
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String statedName,
      @Nullable Class<?> redefined,
      @Nullable ProtectionDomain domain,
      byte[] bytes) {
    if (loader == null || !isHosts(loader)) {
      return null;
    }
    String name = statedName == null ? nameIn(bytes) : statedName;
    if (name == null || !isWanted(name)) {
      return null;
    }
    boolean onlyObserves = false;
    try {
      WeavingPlan plan = plan(name, bytes, loader);
      onlyObserves = !plan.guards();
      byte[] woven = plan.isEmpty() ? null : ClassRewriter.rewrite(plan, wovenMethods);
      seen.add(loader, name, woven != null);
      return woven;
    } catch (Throwable fault) {
      boolean reject = !onlyObserves && services.gate().failsClosed();
      try {
        if (onlyObserves || (reject && redefined != null)) {
          // A rejected change leaves the class as it is, and gives an error to whoever asked.
          services.notices().warnOnce(name, cannotBeHooked(name, fault));
        } else if (!reject) {
          unhookable.unblockable(cannotBeHooked(name, fault));
        } else {
          unhookable.rejected(cannotBeHooked(name, fault));
        }
        // It stays loaded as it is. Another try helps only if memory or stack ran out.
        if ((!reject || redefined != null) && !(fault instanceof VirtualMachineError)) {
          seen.add(loader, name, false);
        }
      } catch (VirtualMachineError stillExhausted) {
        // The class must be rejected even if there is no memory or stack left to say so.
      }
      return reject ? REJECTED : null;
    }
  }

  private WeavingPlan plan(String name, byte[] bytes, @Nullable ClassLoader loader) {
    WeavingPlan plan = new WeavingPlan(name, bytes);
    for (WeavingPlanner planner : planners) {
      try {
        if (planner.mayWant(name)) {
          planner.plan(plan, loader);
        }
      } catch (RuntimeException | LinkageError fault) {
        plan.cannotGuard(cannotBeHooked(name, fault));
      }
    }
    if (plan.unguardable != null) {
      plan.blocker = unhookable.blocker(plan.unguardable);
    }
    return plan;
  }

  /** A loader may define a class without saying its name. */
  private @Nullable String nameIn(byte[] bytes) {
    try {
      return new ClassReader(bytes).getClassName();
    } catch (RuntimeException unreadable) {
      services.notices().warnOnce("unnamed", cannotBeHooked("a class with no name", unreadable));
      return null;
    }
  }

  private static String cannotBeHooked(String name, Throwable fault) {
    return name.replace('/', '.') + " cannot be hooked (" + FullHeap.describe(fault) + ")";
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isHosts(@Nullable ClassLoader loader) {
    return loader != null
        && loader != ours
        && loader != platform
        && loader.getClass().getClassLoader() != ours;
  }

  /** For a class that was loaded before the agent came. */
  boolean wantsLoaded(Class<?> loaded) {
    for (WeavingPlanner planner : planners) {
      if (planner.mayWantLoaded(loaded)) {
        return true;
      }
    }
    return false;
  }

  private boolean isWanted(String name) {
    for (WeavingPlanner planner : planners) {
      if (planner.mayWant(name)) {
        return true;
      }
    }
    return false;
  }
}
