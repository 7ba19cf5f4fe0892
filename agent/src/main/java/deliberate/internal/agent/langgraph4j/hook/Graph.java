package deliberate.internal.agent.langgraph4j.hook;

import deliberate.api.Outcome;
import deliberate.api.Registration;
import deliberate.internal.agent.langchain4j.hook.Loop;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.engine.Engine;
import deliberate.internal.gate.Passage;
import deliberate.internal.run.Invocation;
import java.lang.ref.Cleaner;
import java.util.concurrent.Executor;
import org.bsc.async.AsyncGenerator;
import org.bsc.langgraph4j.RunnableConfig;
import org.bsc.langgraph4j.action.InterruptionMetadata;
import org.jspecify.annotations.Nullable;

/** Makes a graph's invocation a run, and its thread id the conversation. */
public final class Graph implements Hook {
  private static final WeakIdentityMap<Object, Loop> BY_STEPS = new WeakIdentityMap<>();
  private static final Cleaner ABANDONED = Cleaner.create();

  private final Engine engine;

  public Graph(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(Join join) {
    RunnableConfig config = join.find(RunnableConfig.class);
    join.onReturn(
        steps -> {
          if (steps != null && config != null) {
            start(steps, config.threadId().orElse(null));
          }
          return steps;
        });
  }

  private void start(Object steps, @Nullable String threadId) {
    Invocation invocation = engine.scopes().invocation(Graph.class);
    // A subgraph's thread id is made up from its parent's.
    invocation.learn(scope -> scope.memoryId() == null ? scope.withConversation(threadId) : scope);
    BY_STEPS.put(steps, Loop.ofGraph(engine, invocation));
    ABANDONED.register(
        steps, () -> invocation.end(Outcome.unknown("The graph was left unfinished")));
  }

  /** One step, on whichever thread reads the graph's output. */
  public static final class Step implements Hook {
    public Step(Engine unused) {}

    @Override
    public void enter(Join join) {
      Loop loop = BY_STEPS.get(join.self());
      if (loop != null) {
        join.hold(loop.enter());
        join.onThrow(thrown -> loop.invocation().end(Passage.failure(thrown)));
        join.onReturn(
            step -> {
              if (step instanceof AsyncGenerator.Data<?> data) {
                endAfter(data, loop.invocation());
              }
              return step;
            });
      }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the graph keeps the future that it made
    private static void endAfter(AsyncGenerator.Data<?> step, Invocation invocation) {
      if (step.resultValue() instanceof InterruptionMetadata<?> pause) {
        invocation.end(Outcome.unknown("The graph was interrupted at " + pause.nodeId()));
      } else if (AsyncGenerator.IsCancellable.CANCELLED.equals(step.resultValue())) {
        invocation.end(Outcome.unknown("The graph was cancelled"));
      } else if (step.isDone()) {
        invocation.end(Outcome.success("The graph reached its end"));
      } else if (step.future() != null) {
        step.future()
            .whenComplete(
                (output, error) -> {
                  if (error != null) {
                    invocation.end(Passage.failure(error));
                  }
                });
      }
    }
  }

  /** Carries the run to a parallel branch's thread. */
  public static final class Branch implements Hook {
    private final Engine engine;

    public Branch(Engine engine) {
      this.engine = engine;
    }

    @Override
    public void enter(Join join) {
      Loop loop = Loop.current(engine);
      if (loop != null) {
        Executor own = join.get(Executor.class);
        Executor carrying =
            task ->
                own.execute(
                    () -> {
                      try (Registration unused = loop.enter()) {
                        task.run();
                      }
                    });
        join.replace(own, carrying);
      }
    }
  }
}
