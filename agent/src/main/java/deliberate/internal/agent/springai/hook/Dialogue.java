package deliberate.internal.agent.springai.hook;

import deliberate.api.Outcome;
import deliberate.api.Registration;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.engine.Engine;
import deliberate.internal.gate.Passage;
import deliberate.internal.run.Invocation;
import deliberate.internal.run.Scope;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import reactor.util.context.ContextView;

/**
 * Finds the invocation that work belongs to: a blocking one by its thread, a streaming one in
 * Reactor's context. Never in {@code toolContext}, which Spring AI sends to MCP servers.
 */
final class Dialogue {
  static final String SOURCE = "spring-ai";

  private static final ThreadLocal<@Nullable Blocking> ON_THREAD = new ThreadLocal<>();

  private record Blocking(Invocation invocation, Scope entered) {}

  private Dialogue() {}

  /** Makes a blocking method one invocation; {@code answer} reads the text of its result. */
  static void around(
      Join join,
      Engine engine,
      UnaryOperator<Scope> known,
      Function<Object, @Nullable String> answer) {
    Invocation invocation = engine.scopes().invocation(Dialogue.class);
    // A retrieval advisor may have a model rewrite its query or rank its documents.
    Invocation enclosing = onThread(engine);
    if (enclosing != null && enclosing.scope().retrieves()) {
      invocation.learn(inner -> inner.withRetrieval(true));
    }
    invocation.learn(known);
    Blocking outer = ON_THREAD.get();
    Scope scope = invocation.scope();
    Registration entered = engine.scopes().enter(scope);
    ON_THREAD.set(new Blocking(invocation, scope));
    join.hold(
        () -> {
          ON_THREAD.set(outer);
          entered.close();
        });
    join.onThrow(thrown -> invocation.end(Passage.failure(thrown)));
    join.onReturn(
        result -> {
          invocation.end(Outcome.success(result == null ? null : answer.apply(result)));
          return result;
        });
  }

  /** Null if there is none, or if a tool or an explicit run has begun inside it. */
  @SuppressWarnings("ReferenceEquality")
  static @Nullable Invocation onThread(Engine engine) {
    Blocking blocking = ON_THREAD.get();
    return blocking != null && blocking.entered() == engine.scopes().current()
        ? blocking.invocation()
        : null;
  }

  static @Nullable Invocation in(ContextView context) {
    return context.getOrDefault(Invocation.class, null);
  }

  /** The invocation whose tools this thread has been given to run. */
  static @Nullable Invocation runningTools(Engine engine) {
    return engine.scopes().current() == null
        ? in(ToolCallReactiveContextHolder.getContext())
        : onThread(engine);
  }

  /** Where a call that begins on this thread belongs. */
  static Scope scope(Engine engine) {
    Invocation invocation = runningTools(engine);
    return invocation == null ? engine.scopes().here(Dialogue.class) : invocation.scope();
  }
}
