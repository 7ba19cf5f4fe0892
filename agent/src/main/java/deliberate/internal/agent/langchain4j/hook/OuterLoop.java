package deliberate.internal.agent.langchain4j.hook;

import deliberate.api.Registration;
import deliberate.internal.engine.Engine;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import org.jspecify.annotations.Nullable;

/**
 * Another framework's loop that is asking LangChain4j's models on this thread. A graph may have no
 * LangChain4j beside it, so this names none of its types.
 */
public final class OuterLoop {
  private static final ThreadLocal<@Nullable OuterLoop> CURRENT = new ThreadLocal<>();

  private final Engine engine;
  private final AgentInvocation invocation;

  /** Set if every request of the loop is one AI service's. */
  final @Nullable ServiceInvocation dialogue;

  private OuterLoop(
      Engine engine, AgentInvocation invocation, @Nullable ServiceInvocation dialogue) {
    this.engine = engine;
    this.invocation = invocation;
    this.dialogue = dialogue;
  }

  public static OuterLoop ofGraph(Engine engine, AgentInvocation invocation) {
    return new OuterLoop(engine, invocation, null);
  }

  public static OuterLoop ofService(Engine engine, ServiceInvocation dialogue) {
    return new OuterLoop(engine, dialogue.invocation, dialogue);
  }

  /** Null inside one of the loop's tools, and inside a run that its code has started. */
  @SuppressWarnings("ReferenceEquality")
  public static @Nullable OuterLoop current(Engine engine) {
    OuterLoop loop = CURRENT.get();
    CallScope here = loop == null ? null : engine.scopes().current();
    if (loop == null || here == null) {
      return null;
    }
    CallScope own = loop.invocation.scope();
    return here.run() == own.run() && here.inside() == own.inside() ? loop : null;
  }

  public AgentInvocation invocation() {
    return invocation;
  }

  /** Makes the loop and its run this thread's, until the result is closed on the same thread. */
  public Registration enter() {
    OuterLoop outer = CURRENT.get();
    Registration scope = engine.scopes().enter(invocation.scope());
    CURRENT.set(this);
    return () -> {
      CURRENT.set(outer);
      scope.close();
    };
  }
}
