package deliberate.internal.agent.weave;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.coverage.CoverageLog;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans the hook points of known frameworks, and notices when one is not where it should be. */
public final class FrameworkHookPoints implements WeavingPlanner {
  private final List<Framework> frameworks;
  private final AdapterServices services;
  private final UnhookableClasses unhookable;
  private final CoverageLog coverage;
  private final LoadedVersions versions = new LoadedVersions();
  private final Set<String> wanted = new HashSet<>();

  public FrameworkHookPoints(
      List<Framework> frameworks,
      AdapterServices services,
      UnhookableClasses unhookable,
      CoverageLog coverage) {
    this.frameworks = frameworks;
    this.services = services;
    this.unhookable = unhookable;
    this.coverage = coverage;
    for (Framework framework : frameworks) {
      for (HookPoint point : framework.hookPoints()) {
        wanted.add(point.className().replace('.', '/'));
      }
      for (String sentinel : framework.sentinels().keySet()) {
        wanted.add(sentinel.replace('.', '/'));
      }
    }
  }

  @Override
  public boolean mayWant(String className) {
    return wanted.contains(className);
  }

  @Override
  public void plan(WeavingPlan plan, @Nullable ClassLoader loader) {
    String className = plan.className().replace('/', '.');
    for (Framework framework : frameworks) {
      String needed = framework.sentinels().get(className);
      if (needed != null && loader != null) {
        String unsupported = unsupported(framework, loader);
        if (unsupported != null) {
          plan.cannotGuard(unsupported);
        } else if (loader.getResource(needed.replace('.', '/') + ".class") == null) {
          plan.cannotGuard(lacks(framework, loader, needed));
        }
      }
      for (HookPoint point : framework.hookPoints()) {
        if (point.className().equals(className) && point.role() != HookPoint.Role.BACKSTOP) {
          plan(plan, framework, point, loader);
        }
      }
    }
  }

  /** Hooks one method or, in a release that the hook does not fit, keeps its tools from running. */
  void weave(
      WeavingPlan plan,
      ClassOutline.Member method,
      Framework framework,
      HookPoint point,
      @Nullable ClassLoader loader) {
    String unsupported = unsupported(framework, loader);
    WovenMethod woven;
    if (unsupported == null) {
      woven = new WovenHookPoint(framework, point);
    } else if (point.role() != HookPoint.Role.OBSERVER) {
      woven = unhookable.blocker(unsupported);
    } else if (framework.isOnlyObserved()) {
      woven = unsupportedClient(framework, unsupported);
    } else {
      woven = isOnlyAClient(framework, loader) ? unhookable.unwatchedClient(unsupported) : null;
    }
    if (woven != null) {
      plan.weave(method, woven);
    }
  }

  /** Whether no dispatcher is there to report the release, as when only its models are used. */
  private static boolean isOnlyAClient(Framework framework, @Nullable ClassLoader loader) {
    if (loader == null || framework.modelPackages().isEmpty() || framework.sentinels().isEmpty()) {
      return framework.isOnlyObserved();
    }
    return framework.sentinels().keySet().stream()
        .allMatch(name -> loader.getResource(name.replace('.', '/') + ".class") == null);
  }

  /** Whether nothing at all may be woven for this copy of the framework. */
  boolean leavesAlone(Framework framework, @Nullable ClassLoader loader) {
    return unhookable.isObserving() && unsupported(framework, loader) != null;
  }

  private void plan(
      WeavingPlan plan, Framework framework, HookPoint point, @Nullable ClassLoader loader) {
    boolean found = false;
    for (ClassOutline.Member method : plan.outline().methods()) {
      if (point.fits(method)) {
        weave(plan, method, framework, point, loader);
        found = true;
      }
    }
    if (!found && (point.role() == HookPoint.Role.GUARD || framework.isOnlyObserved())) {
      String unsupported = unsupported(framework, loader);
      String cause =
          unsupported != null
              ? unsupported
              : lacks(framework, loader, point.className() + "#" + point.method());
      if (point.role() == HookPoint.Role.GUARD) {
        plan.cannotGuard(cause);
      } else if (unsupported == null) {
        plan.blocker = unhookable.unwatchedClient(cause);
      } else if (point.equals(framework.hookPoints().get(0))) {
        // Otherwise the first point reports it, on the thread that asks the model.
        plan.blocker = unsupportedClient(framework, unsupported);
      }
    }
  }

  private @Nullable WovenMethod unsupportedClient(Framework client, String cause) {
    // A client's packages begin with its Maven group.
    String artifact = client.versions().artifact();
    String sdkPackage = artifact.substring(0, artifact.indexOf(':')) + ".";
    ModelCallers callers = new ModelCallers(frameworks);
    return unhookable.unsupportedClient(cause, () -> callers.isHookedFramework(sdkPackage));
  }

  /** Null if this copy of the framework is a release that we support. */
  private @Nullable String unsupported(Framework framework, @Nullable ClassLoader loader) {
    String version = versions.of(framework, loader);
    return framework.versions().supports(version)
        ? null
        : "%s %s is not supported (Deliberate supports %s)"
            .formatted(framework.name(), version, framework.versions().range());
  }

  private String lacks(Framework framework, @Nullable ClassLoader loader, String member) {
    return "%s %s has no %s (Deliberate is tested on %s to %s)"
        .formatted(
            framework.name(),
            versions.of(framework, loader),
            member,
            framework.versions().oldest(),
            framework.versions().newestTested());
  }

  private final class WovenHookPoint implements WovenMethod {
    private final Framework framework;
    private final HookPoint point;

    WovenHookPoint(Framework framework, HookPoint point) {
      this.framework = framework;
      this.point = point;
    }

    @Override
    public String key() {
      return point.className() + "#" + point.method() + " (" + point.hook() + ")";
    }

    @Override
    public boolean guards() {
      return point.role() != HookPoint.Role.OBSERVER;
    }

    @Override
    public Hook link(Class<?> woven) throws ReflectiveOperationException {
      // A backstop's class may be the application's, in a loader below the framework's. Its hook
      // must be of the same copy as the framework's other hooks, with which it shares state.
      Class<?> owner = Class.forName(point.className(), false, woven.getClassLoader());
      String name = framework.hookPackage() + "." + point.hook();
      Class<?> type = Class.forName(name, true, HookLoader.of(owner.getClassLoader()));
      Hook hook = (Hook) type.getConstructor(AdapterServices.class).newInstance(services);
      if (guards() || framework.isOnlyObserved()) {
        report(versions.of(framework, owner.getClassLoader()));
      }
      return hook;
    }

    private void report(String version) {
      coverage.hooked(framework.name(), version);
      if (framework.versions().isUntested(version)) {
        String warning =
            "%s %s is newer than %s, the last that was tested. It is hooked, and a call that goes round the gate will be reported"
                .formatted(framework.name(), version, framework.versions().newestTested());
        services.notices().warnOnce(warning, warning);
      }
    }
  }
}
