package deliberate.internal.agent.langchain4j.hook;

import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import org.jspecify.annotations.Nullable;

/**
 * Another framework's loop that is asking LangChain4j's models on this thread. A graph may have no
 * LangChain4j beside it, so this names none of its types.
 *
 * @param service set if every request of the loop is one AI service's
 */
public record OuterLoop(
    AdapterServices services, AgentInvocation invocation, @Nullable ServiceInvocation service) {
  private static final ThreadLocal<@Nullable OuterLoop> CURRENT = new ThreadLocal<>();

  public static OuterLoop ofGraph(AdapterServices services, AgentInvocation invocation) {
    return new OuterLoop(services, invocation, null);
  }

  public static OuterLoop ofService(AdapterServices services, ServiceInvocation service) {
    return new OuterLoop(services, service.invocation, service);
  }

  /** Null inside one of the loop's tools, and inside a run that its code has started. */
  @SuppressWarnings("ReferenceEquality")
  public static @Nullable OuterLoop current(AdapterServices services) {
    OuterLoop loop = CURRENT.get();
    CallScope here = loop == null ? null : services.scopes().current();
    if (loop == null || here == null) {
      return null;
    }
    CallScope own = loop.invocation.scope();
    return here.run() == own.run() && here.inside() == own.inside() ? loop : null;
  }

  /** Runs a task on this thread as a part of the loop. */
  public void run(Runnable task) {
    try (Registration unused = enter()) {
      task.run();
    }
  }

  /** Makes the loop and its run this thread's, until the result is closed on the same thread. */
  public Registration enter() {
    OuterLoop outer = CURRENT.get();
    Registration scope = services.scopes().enter(invocation.scope());
    CURRENT.set(this);
    return () -> {
      CURRENT.set(outer);
      scope.close();
    };
  }
}
