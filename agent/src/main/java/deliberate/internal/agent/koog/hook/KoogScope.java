package deliberate.internal.agent.koog.hook;

import ai.koog.agents.core.tools.ToolBase;
import deliberate.api.Registration;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.policy.Arguments;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.CallScopes;
import java.util.concurrent.atomic.AtomicReference;
import kotlin.coroutines.AbstractCoroutineContextElement;
import kotlin.coroutines.Continuation;
import kotlin.coroutines.ContinuationInterceptor;
import kotlin.coroutines.CoroutineContext;
import kotlinx.coroutines.Dispatchers;
import kotlinx.coroutines.ThreadContextElement;
import org.jspecify.annotations.Nullable;

/**
 * A {@link CallScope} as part of a coroutine's context. Child coroutines inherit it, and it is the
 * scope of whichever thread runs them, so that {@code methods:} and the API see it too.
 */
final class KoogScope extends AbstractCoroutineContextElement
    implements ThreadContextElement<KoogScope.OnThread> {
  private static final CoroutineContext.Key<KoogScope> KEY = new CoroutineContext.Key<>() {};
  private static final ThreadLocal<@Nullable OnThread> ON_THREAD = new ThreadLocal<>();

  /** Each running agent's scope by its context, for work that has left the agent's coroutines. */
  private static final WeakIdentityMap<Object, KoogScope> AGENTS = new WeakIdentityMap<>();

  private final CallScopes scopes;
  private final CallScope scope;
  private final @Nullable KoogSession session;
  private final @Nullable ToolBase<?, ?> tool;
  private final boolean blocksSharedPool;
  private final AtomicReference<@Nullable Arguments> toolArguments;

  /** One stretch of a coroutine on one thread. */
  static final class OnThread {
    private final KoogScope element;
    private final boolean inSharedPool;
    private final Registration entered;
    private final @Nullable OnThread previous = ON_THREAD.get();
    private volatile boolean over;

    private OnThread(KoogScope element, CoroutineContext context) {
      this.element = element;
      inSharedPool = Dispatchers.getDefault().equals(context.get(ContinuationInterceptor.Key));
      entered = element.scopes.enter(element.scope);
    }
  }

  private KoogScope(
      CallScopes scopes,
      CallScope scope,
      @Nullable KoogSession session,
      @Nullable ToolBase<?, ?> tool,
      boolean blocksSharedPool) {
    this(scopes, scope, session, tool, new AtomicReference<>(), blocksSharedPool);
  }

  private KoogScope(
      CallScopes scopes,
      CallScope scope,
      @Nullable KoogSession session,
      @Nullable ToolBase<?, ?> tool,
      AtomicReference<@Nullable Arguments> toolArguments,
      boolean blocksSharedPool) {
    super(KEY);
    this.toolArguments = toolArguments;
    this.scopes = scopes;
    this.scope = scope;
    this.session = session;
    this.tool = tool;
    this.blocksSharedPool = blocksSharedPool;
  }

  /** The scope for a coroutine that this thread starts and then waits for. */
  @SuppressWarnings("ReferenceEquality")
  static KoogScope here(CallScopes scopes) {
    OnThread running = ON_THREAD.get();
    if (running == null) {
      return new KoogScope(scopes, scopes.here(KoogScope.class), null, null, false);
    }
    KoogScope outer = running.element;
    boolean blocks = outer.blocksSharedPool || running.inSharedPool;
    // The application may have begun a run, or a guarded method, since the coroutine was resumed.
    CallScope current = scopes.current();
    return current == outer.scope
        ? new KoogScope(scopes, outer.scope, outer.session, outer.tool, outer.toolArguments, blocks)
        : new KoogScope(scopes, scopes.here(KoogScope.class), outer.session, null, blocks);
  }

  /** The scope of a hooked function's caller. */
  static KoogScope of(CallScopes scopes, HookedCall hooked) {
    // Only the last argument is the caller: a suspending lambda is a Continuation too.
    Object last = hooked.args()[hooked.args().length - 1];
    KoogScope carried =
        last instanceof Continuation<?> caller ? caller.getContext().get(KEY) : null;
    return carried == null ? here(scopes) : carried;
  }

  /** This scope, or that of the agent with this context if the work has lost it. */
  @SuppressWarnings("ReferenceEquality")
  KoogScope orThatOf(@Nullable Object agentContext) {
    KoogScope agent = AGENTS.get(agentContext);
    return agent == null || agent.session == session ? this : agent;
  }

  KoogScope forAgent(CallScope own, KoogSession ownSession, Object agentContext) {
    KoogScope agent = new KoogScope(scopes, own, ownSession, null, blocksSharedPool);
    AGENTS.put(agentContext, agent);
    return agent;
  }

  KoogScope forSubgraph(String name) {
    return new KoogScope(scopes, scope.forSubAgent(name), session, null, blocksSharedPool);
  }

  KoogScope forTool(ToolBase<?, ?> running, AdmittedCall admitted) {
    return new KoogScope(scopes, admitted.scope(), session, running, blocksSharedPool);
  }

  CallScope scope() {
    return session == null ? scope : session.withLatestModel(scope);
  }

  /** Null outside an agent. */
  @Nullable KoogSession session() {
    return session;
  }

  /** The tool whose call has passed the gate and is running here. */
  @Nullable ToolBase<?, ?> tool() {
    return tool;
  }

  /** Whether these are the arguments with which that tool was first entered. */
  boolean keepsArguments(Arguments given) {
    return toolArguments.compareAndSet(null, given) || given.equals(toolArguments.get());
  }

  /** Whether a thread of {@code Dispatchers.Default} is blocked until this work is done. */
  boolean blocksSharedPool() {
    return blocksSharedPool;
  }

  @Override
  public OnThread updateThreadContext(CoroutineContext context) {
    OnThread running = new OnThread(this, context);
    ON_THREAD.set(running);
    return running;
  }

  /** A coroutine that has no dispatcher is restored twice, the second time on another thread. */
  @Override
  public void restoreThreadContext(CoroutineContext context, OnThread running) {
    if (!running.over) {
      running.over = true;
      running.entered.close();
      ON_THREAD.set(running.previous);
    }
  }
}
