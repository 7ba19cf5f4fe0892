package deliberate.internal.agent;

import deliberate.internal.agent.bridge.Bridge;
import deliberate.internal.agent.link.ApiTranslator;
import deliberate.internal.agent.method.LambdaProxy;
import deliberate.internal.agent.method.MethodGuards;
import deliberate.internal.agent.weave.FrameworkHookPoints;
import deliberate.internal.agent.weave.Weaver;
import deliberate.internal.agent.weave.WeavingPlanner;
import deliberate.internal.agent.weave.WovenMethods;
import deliberate.internal.engine.Engine;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The agent at work: the far end of the bridge, and the task that ends it. */
final class InstalledAgent extends Bridge implements Runnable, Function<Class<?>, Object> {
  private final Engine engine;
  private final WovenMethods sites;
  private final @Nullable MethodGuards methods;

  private InstalledAgent(Engine engine) {
    this.engine = engine;
    this.sites = new WovenMethods(engine.adapterServices());
    this.methods =
        engine.config().methods().isEmpty()
            ? null
            : new MethodGuards(engine.config().methods(), engine.adapterServices());
  }

  /** Starts weaving, and returns what must run when the JVM ends. */
  static Runnable install(Engine engine, Instrumentation instrumentation) {
    InstalledAgent installation = new InstalledAgent(engine);
    install(installation);
    List<WeavingPlanner> planners = new ArrayList<>();
    planners.add(
        new FrameworkHookPoints(Frameworks.ALL, engine.adapterServices(), engine.journal()));
    if (installation.methods != null) {
      planners.add(installation.methods);
    }
    new Weaver(planners, installation.sites, engine.adapterServices()).install(instrumentation);
    return installation;
  }

  @Override
  protected Frame dispatch(Class<?> owner, int site, @Nullable Object self, @Nullable Object[] args)
      throws Throwable {
    return sites.enter(owner, site, self, args);
  }

  @Override
  protected Object standIn(Object lambda) {
    return LambdaProxy.of(lambda);
  }

  @Override
  protected Function<Class<?>, Object> engineFinder() {
    return this;
  }

  @Override
  public Object apply(Class<?> engineApi) {
    return ApiTranslator.export(engine.api(engineApi), engineApi);
  }

  @Override
  public void run() {
    engine.close();
    if (methods != null) {
      methods.reportUnmatched();
    }
  }
}
