package deliberate.internal.agent;

import deliberate.internal.agent.bridge.Bridge;
import deliberate.internal.agent.link.ApiTranslator;
import deliberate.internal.agent.method.LambdaProxy;
import deliberate.internal.agent.method.MethodGuards;
import deliberate.internal.agent.weave.Backstops;
import deliberate.internal.agent.weave.FrameworkHookPoints;
import deliberate.internal.agent.weave.MissedClasses;
import deliberate.internal.agent.weave.UnhookableClasses;
import deliberate.internal.agent.weave.UnhookedFrameworks;
import deliberate.internal.agent.weave.Weaver;
import deliberate.internal.agent.weave.WeavingPlanner;
import deliberate.internal.agent.weave.WovenMethods;
import deliberate.internal.config.MethodEntry;
import deliberate.internal.coverage.CoverageLog;
import deliberate.internal.engine.Engine;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The agent at work: the far end of the bridge, and the task that ends it. */
final class InstalledAgent extends Bridge implements Runnable, Function<Class<?>, Object> {
  private final Engine engine;
  private final WovenMethods wovenMethods;
  private final CoverageLog coverage;
  private final UnhookableClasses unhookable;
  private final @Nullable MethodGuards methods;
  private final Weaver weaver;
  private final MissedClasses missed;

  private InstalledAgent(Engine engine, Instrumentation instrumentation) {
    this.engine = engine;
    this.wovenMethods = new WovenMethods(engine.adapterServices());
    String program = engine.adapterServices().scopes().process().task();
    this.coverage = new CoverageLog(engine.config(), program, engine.journal(), engine.notices());
    this.unhookable = new UnhookableClasses(engine.adapterServices(), coverage);
    List<MethodEntry> entries = engine.config().methods();
    this.methods = entries.isEmpty() ? null : new MethodGuards(entries, engine.adapterServices());
    this.weaver = new Weaver(planners(), wovenMethods, unhookable, engine.adapterServices());
    this.missed = new MissedClasses(weaver, instrumentation, unhookable, engine.adapterServices());
  }

  /** Starts weaving. Even if that fails, what was woven is sealed when the JVM ends. */
  static void install(Engine engine, JdkAccess jdk, Instrumentation instrumentation) {
    InstalledAgent agent = new InstalledAgent(engine, instrumentation);
    install(agent);
    jdk.afterShutdownHooks(agent);
    engine.policy().onChange(agent.unhookable);
    instrumentation.addTransformer(agent.weaver, true);
    agent.missed.start();
  }

  private List<WeavingPlanner> planners() {
    List<WeavingPlanner> planners = new ArrayList<>();
    var hookPoints =
        new FrameworkHookPoints(Frameworks.ALL, engine.adapterServices(), unhookable, coverage);
    planners.add(hookPoints);
    planners.add(new Backstops(Frameworks.ALL, hookPoints));
    planners.add(
        new UnhookedFrameworks(
            KnownUnhooked.ALL, Frameworks.MODEL_CALLERS, engine.adapterServices(), coverage));
    if (methods != null) {
      planners.add(methods);
    }
    return planners;
  }

  @Override
  protected Frame dispatch(
      Class<?> owner, int number, @Nullable Object self, @Nullable Object[] args) throws Throwable {
    return wovenMethods.enter(owner, number, self, args);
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
    try {
      missed.look();
      unhookable.run();
    } finally {
      engine.close();
    }
    if (methods != null) {
      methods.reportUnmatched();
    }
  }
}
