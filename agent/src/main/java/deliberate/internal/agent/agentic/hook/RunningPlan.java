package deliberate.internal.agent.agentic.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.run.CallScope;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One execution of a workflow's planner, whose agents may run on any thread. */
final class RunningPlan {
  /** Keyed by the loop that LangChain4j hands to each of the plan's agents. */
  static final WeakIdentityMap<Object, RunningPlan> BY_LOOP = new WeakIdentityMap<>();

  private static final ThreadLocal<@Nullable RunningPlan> CURRENT = new ThreadLocal<>();

  final CallScope scope;

  /** Whether a model chooses the agents, and not the application's code. */
  final boolean isSupervised;

  /** The arguments of the supervisor's latest choice. */
  volatile SentArguments chosen = SentArguments.of(Map.of());

  private volatile @Nullable Object latestChoice;

  RunningPlan(CallScope scope, boolean isSupervised) {
    this.scope = scope;
    this.isSupervised = isSupervised;
  }

  /** The supervisor reads each choice several times, and only the first has its deliberation. */
  @SuppressWarnings("ReferenceEquality")
  boolean isNew(Object choice) {
    boolean isNew = choice != latestChoice;
    latestChoice = choice;
    return isNew;
  }

  static @Nullable RunningPlan current() {
    return CURRENT.get();
  }

  /** Makes it this thread's until the hooked method ends. */
  void enter(AdapterServices services, HookedCall hooked) {
    RunningPlan outer = CURRENT.get();
    CURRENT.set(this);
    hooked.closeAtEnd(() -> CURRENT.set(outer));
    hooked.closeAtEnd(services.scopes().enter(scope));
  }
}
