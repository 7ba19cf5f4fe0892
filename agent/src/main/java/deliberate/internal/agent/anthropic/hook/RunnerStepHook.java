package deliberate.internal.agent.anthropic.hook;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import org.jspecify.annotations.Nullable;

/** Puts each {@code hasNext} and {@code next} of a runner's iterator in the runner's run. */
public record RunnerStepHook(AdapterServices services) implements Hook {
  private record Step(AgentInvocation run, CallScope scope) {}

  private static final ThreadLocal<@Nullable Step> STEP = new ThreadLocal<>();

  /** The run, if a runner is itself at work on this thread, and not one of its tools. */
  @SuppressWarnings("ReferenceEquality")
  static @Nullable AgentInvocation stepping(AdapterServices services) {
    Step step = STEP.get();
    return step != null && step.scope() == services.scopes().current() ? step.run() : null;
  }

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    AgentInvocation run = RunnerRuns.of(hooked, services);
    Step outer = STEP.get();
    Step step = new Step(run, run.scope());
    STEP.set(step);
    hooked.closeAtEnd(() -> STEP.set(outer));
    hooked.closeAtEnd(services.scopes().enter(step.scope()));
    hooked.onThrow(run::fail);
    hooked.observeResult(
        Boolean.class,
        hasNext -> {
          if (!hasNext) {
            run.end(Outcome.success(null));
          }
        });
  }
}
