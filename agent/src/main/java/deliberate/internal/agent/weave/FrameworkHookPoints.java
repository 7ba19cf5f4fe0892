package deliberate.internal.agent.weave;

import deliberate.internal.engine.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plans the seams of known frameworks, and notices when one is not where it should be. */
public final class FrameworkHookPoints implements WeavingPlanner {
  private final List<Framework> frameworks;
  private final Engine engine;
  private final Set<String> wanted = new HashSet<>();

  public FrameworkHookPoints(List<Framework> frameworks, Engine engine) {
    this.frameworks = frameworks;
    this.engine = engine;
    for (Framework framework : frameworks) {
      for (HookPoint seam : framework.seams()) {
        wanted.add(seam.className().replace('.', '/'));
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
      for (HookPoint seam : framework.seams()) {
        if (seam.className().equals(className) && !weave(plan, framework, seam)) {
          String missing = " has no " + className + "#" + seam.method();
          if (seam.role() == HookPoint.Role.GUARD) {
            plan.cannotGuard(describe(framework, loader) + missing);
          } else if (framework.isOnlyObserved()) {
            String effect = ", so its model's choices and deliberations are not recorded";
            engine.notices().warnOnce(missing, framework.name() + missing + effect);
          }
        }
      }
    }
  }

  private boolean weave(WeavingPlan plan, Framework framework, HookPoint seam) {
    boolean found = false;
    for (ClassOutline.Member method : plan.outline().methods()) {
      if (method.name().equals(seam.method())
          && method.descriptor().startsWith(seam.parameters())
          && method.hasOwnCode()) {
        plan.weave(method, new SeamSite(framework, seam));
        found = true;
      }
    }
    return found;
  }

  private static String describe(Framework framework, @Nullable ClassLoader loader) {
    return framework.name() + " " + version(framework, loader);
  }

  private static String version(Framework framework, @Nullable ClassLoader loader) {
    Properties properties = new Properties();
    try (InputStream in =
        loader == null ? null : loader.getResourceAsStream(framework.versionResource())) {
      if (in != null) {
        properties.load(in);
      }
    } catch (IOException unreadable) {
      // The version is for people; the seams are checked by themselves.
    }
    return properties.getProperty("version", "unknown");
  }

  private final class SeamSite implements WovenMethod {
    private final Framework framework;
    private final HookPoint seam;

    SeamSite(Framework framework, HookPoint seam) {
      this.framework = framework;
      this.seam = seam;
    }

    @Override
    public String key() {
      return seam.className() + "#" + seam.method() + " (" + seam.hook() + ")";
    }

    @Override
    public boolean guards() {
      return seam.role() != HookPoint.Role.OBSERVER;
    }

    @Override
    public boolean rewrites() {
      return true;
    }

    @Override
    public Hook link(Class<?> owner) throws ReflectiveOperationException {
      Hook hook =
          Class.forName(
                  framework.hookPackage() + "." + seam.hook(),
                  true,
                  HookLoader.of(owner.getClassLoader()))
              .asSubclass(Hook.class)
              .getConstructor(Engine.class)
              .newInstance(engine);
      if (guards() || framework.isOnlyObserved()) {
        String version = version(framework, owner.getClassLoader());
        String stated = owner.getPackage().getImplementationVersion();
        engine
            .journal()
            .hooked(
                framework.name(), version.equals("unknown") && stated != null ? stated : version);
      }
      return hook;
    }
  }
}
