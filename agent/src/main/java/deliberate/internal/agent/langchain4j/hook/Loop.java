package deliberate.internal.agent.langchain4j.hook;

import deliberate.api.Registration;
import deliberate.internal.engine.Engine;
import deliberate.internal.run.Invocation;
import deliberate.internal.run.Scope;
import org.jspecify.annotations.Nullable;

/**
 * Another framework's loop that is asking LangChain4j's models on this thread. A graph may have no
 * LangChain4j beside it, so this names none of its types.
 */
public final class Loop {
  private static final ThreadLocal<@Nullable Loop> CURRENT = new ThreadLocal<>();

  private final Engine engine;
  private final Invocation invocation;

  /** Set if every request of the loop is one AI service's. */
  final @Nullable Dialogue dialogue;

  private Loop(Engine engine, Invocation invocation, @Nullable Dialogue dialogue) {
    this.engine = engine;
    this.invocation = invocation;
    this.dialogue = dialogue;
  }

  public static Loop ofGraph(Engine engine, Invocation invocation) {
    return new Loop(engine, invocation, null);
  }

  public static Loop ofService(Engine engine, Dialogue dialogue) {
    return new Loop(engine, dialogue.invocation, dialogue);
  }

  /** Null inside one of the loop's tools, and inside a run that its code has started. */
  @SuppressWarnings("ReferenceEquality")
  public static @Nullable Loop current(Engine engine) {
    Loop loop = CURRENT.get();
    Scope here = loop == null ? null : engine.scopes().current();
    if (loop == null || here == null) {
      return null;
    }
    Scope own = loop.invocation.scope();
    return here.run() == own.run() && here.inside() == own.inside() ? loop : null;
  }

  public Invocation invocation() {
    return invocation;
  }

  /** Makes the loop and its run this thread's, until the result is closed on the same thread. */
  public Registration enter() {
    Loop outer = CURRENT.get();
    Registration scope = engine.scopes().enter(invocation.scope());
    CURRENT.set(this);
    return () -> {
      CURRENT.set(outer);
      scope.close();
    };
  }
}
