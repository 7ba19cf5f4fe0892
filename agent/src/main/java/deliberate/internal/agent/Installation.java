package deliberate.internal.agent;

import deliberate.internal.agent.bridge.Bridge;
import deliberate.internal.agent.link.ApiTranslator;
import deliberate.internal.agent.method.LambdaStandIn;
import deliberate.internal.agent.method.MethodGuards;
import deliberate.internal.agent.weave.FrameworkSeams;
import deliberate.internal.agent.weave.Planner;
import deliberate.internal.agent.weave.Sites;
import deliberate.internal.agent.weave.Weaver;
import deliberate.internal.engine.Engine;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The agent at work: the far end of the bridge, and the task that ends it. */
final class Installation extends Bridge implements Runnable, Function<Class<?>, Object> {
  private final Engine engine;
  private final Sites sites;
  private final @Nullable MethodGuards methods;

  private Installation(Engine engine) {
    this.engine = engine;
    this.sites = new Sites(engine);
    this.methods = engine.config().methods().isEmpty() ? null : new MethodGuards(engine);
  }

  /** Starts weaving, and returns what must run when the JVM ends. */
  static Runnable install(Engine engine, Instrumentation instrumentation) {
    Installation installation = new Installation(engine);
    install(installation);
    List<Planner> planners = new ArrayList<>();
    planners.add(new FrameworkSeams(Frameworks.ALL, engine));
    if (installation.methods != null) {
      planners.add(installation.methods);
    }
    new Weaver(planners, installation.sites, engine).install(instrumentation);
    return installation;
  }

  @Override
  protected Frame dispatch(Class<?> owner, int site, @Nullable Object self, @Nullable Object[] args)
      throws Throwable {
    return sites.enter(owner, site, self, args);
  }

  @Override
  protected Object standIn(Object lambda) {
    return LambdaStandIn.of(lambda);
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
