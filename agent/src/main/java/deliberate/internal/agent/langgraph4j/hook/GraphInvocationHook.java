package deliberate.internal.agent.langgraph4j.hook;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.langchain4j.hook.OuterLoop;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.run.AgentInvocation;
import java.lang.ref.Cleaner;
import java.util.concurrent.Executor;
import org.bsc.async.AsyncGenerator;
import org.bsc.langgraph4j.RunnableConfig;
import org.bsc.langgraph4j.action.InterruptionMetadata;
import org.jspecify.annotations.Nullable;

/** Makes a graph's invocation a run, and its thread id the conversation. */
public record GraphInvocationHook(AdapterServices services) implements Hook {
  private static final WeakIdentityMap<Object, OuterLoop> BY_STEPS = new WeakIdentityMap<>();
  private static final Cleaner ABANDONED = Cleaner.create();

  @Override
  public void enter(HookedCall hooked) {
    RunnableConfig config = hooked.find(RunnableConfig.class);
    if (config != null) {
      hooked.observeResult(Object.class, steps -> start(steps, config.threadId().orElse(null)));
    }
  }

  private void start(Object steps, @Nullable String threadId) {
    AgentInvocation invocation = services.scopes().invocation(GraphInvocationHook.class);
    // A subgraph's thread id is made up from its parent's.
    invocation.learn(scope -> scope.memoryId() == null ? scope.withConversation(threadId) : scope);
    BY_STEPS.put(steps, OuterLoop.ofGraph(services, invocation));
    ABANDONED.register(
        steps, () -> invocation.end(Outcome.unknown("The graph was left unfinished")));
  }

  /** One step, on whichever thread reads the graph's output. */
  public record Step(AdapterServices services) implements Hook {

    @Override
    public void enter(HookedCall hooked) {
      OuterLoop loop = BY_STEPS.get(hooked.self());
      if (loop != null) {
        hooked.closeAtEnd(loop.enter());
        hooked.onThrow(loop.invocation()::fail);
        hooked.observeResult(AsyncGenerator.Data.class, step -> endAfter(step, loop.invocation()));
      }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the graph keeps the future that it made
    private static void endAfter(AsyncGenerator.Data<?> step, AgentInvocation invocation) {
      if (step.resultValue() instanceof InterruptionMetadata<?> pause) {
        invocation.end(Outcome.unknown("The graph was interrupted at " + pause.nodeId()));
      } else if (AsyncGenerator.IsCancellable.CANCELLED.equals(step.resultValue())) {
        invocation.end(Outcome.unknown("The graph was cancelled"));
      } else if (step.isDone()) {
        invocation.end(Outcome.success("The graph reached its end"));
      } else if (step.future() != null) {
        step.future().whenComplete((output, error) -> invocation.fail(error));
      }
    }
  }

  /** Carries the run to a parallel branch's thread. */
  public record Branch(AdapterServices services) implements Hook {

    @Override
    public void enter(HookedCall hooked) {
      OuterLoop loop = OuterLoop.current(services);
      if (loop != null) {
        Executor own = hooked.get(Executor.class);
        Executor carrying = task -> own.execute(() -> loop.run(task));
        hooked.replace(own, carrying);
      }
    }
  }
}
