package deliberate.internal.agent.weave;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.journal.Journal;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans the hook points of known frameworks, and notices when one is not where it should be. */
public final class FrameworkHookPoints implements WeavingPlanner {
  private final List<Framework> frameworks;
  private final AdapterServices services;
  private final Journal journal;
  private final Set<String> wanted = new HashSet<>();

  public FrameworkHookPoints(
      List<Framework> frameworks, AdapterServices services, Journal journal) {
    this.journal = journal;
    this.frameworks = frameworks;
    this.services = services;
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
      if (needed != null
          && loader != null
          && loader.getResource(needed.replace('.', '/') + ".class") == null) {
        plan.cannotGuard(describe(framework, loader) + " has no " + needed);
      }
      for (HookPoint point : framework.hookPoints()) {
        if (point.className().equals(className)
            && point.role() != HookPoint.Role.BACKSTOP
            && !weave(plan, framework, point)) {
          String missing = " has no " + className + "#" + point.method();
          if (point.role() == HookPoint.Role.GUARD) {
            plan.cannotGuard(describe(framework, loader) + missing);
          } else if (framework.isOnlyObserved()) {
            String effect = ", so its model's choices and deliberations are not recorded";
            services.notices().warnOnce(missing, framework.name() + missing + effect);
          }
        }
      }
    }
  }

  private boolean weave(WeavingPlan plan, Framework framework, HookPoint point) {
    boolean found = false;
    for (ClassOutline.Member method : plan.outline().methods()) {
      if (point.fits(method)) {
        plan.weave(method, woven(framework, point));
        found = true;
      }
    }
    return found;
  }

  WovenMethod woven(Framework framework, HookPoint point) {
    return new WovenHookPoint(framework, point);
  }

  private static String describe(Framework framework, @Nullable ClassLoader loader) {
    return framework.name() + " " + version(framework, loader);
  }

  private static String version(Framework framework, @Nullable ClassLoader loader) {
    Properties properties = new Properties();
    try (InputStream in =
        loader == null ? null : loader.getResourceAsStream(framework.versions().pomProperties())) {
      if (in != null) {
        properties.load(in);
      }
    } catch (IOException unreadable) {
      // The version is for people; the hook points are checked by themselves.
    }
    return properties.getProperty("version", "unknown");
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
    public Hook link(Class<?> owner) throws ReflectiveOperationException {
      String name = framework.hookPackage() + "." + point.hook();
      Class<?> type = Class.forName(name, true, HookLoader.of(owner.getClassLoader()));
      Hook hook = (Hook) type.getConstructor(AdapterServices.class).newInstance(services);
      if (guards() || framework.isOnlyObserved()) {
        String version = version(framework, owner.getClassLoader());
        String stated = owner.getPackage().getImplementationVersion();
        journal.hooked(
            framework.name(), version.equals("unknown") && stated != null ? stated : version);
      }
      return hook;
    }
  }
}
