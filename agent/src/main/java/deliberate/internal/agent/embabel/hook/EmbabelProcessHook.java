package deliberate.internal.agent.embabel.hook;

import static deliberate.internal.agent.embabel.hook.EmbabelObjects.is;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.learnTask;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.list;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.text;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.run.AgentInvocation;
import java.lang.ref.Cleaner;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An agent process runs. The outermost is a run, which its sub-agents share. */
public record EmbabelProcessHook(AdapterServices services) implements Hook {
  private static final Cleaner ABANDONED = Cleaner.create();
  private static final Set<String> GOES_ON = Set.of("RUNNING", "WAITING", "PAUSED");

  /** The process whose {@code run} or {@code tick} this thread is in. */
  private static final ThreadLocal<@Nullable Object> ON_THREAD = new ThreadLocal<>();

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    Object process = hooked.self();
    Object outer = ON_THREAD.get();
    if (outer == process) {
      return;
    }
    AgentInvocation resumed = EmbabelProcesses.unfinished(process);
    AgentInvocation invocation =
        resumed == null ? EmbabelProcesses.begin(services, process) : resumed;
    if (invocation.scope().hearsUser()) {
      hearUser(process, invocation);
    }
    ON_THREAD.set(process);
    hooked.closeAtEnd(() -> ON_THREAD.set(outer));
    hooked.closeAtEnd(services.scopes().enter(invocation.scope()));
    hooked.onThrow(invocation::fail);
    hooked.observeResult(Object.class, same -> stopped(process, invocation, resumed == null));
  }

  /**
   * After its first action, the blackboard holds what agents wrote, and a chat's newest message.
   */
  private void hearUser(Object process, AgentInvocation invocation)
      throws ReflectiveOperationException {
    List<?> objects = list(process, "getObjects");
    if (!list(process, "getHistory").isEmpty()) {
      Object last = objects.isEmpty() ? null : objects.get(objects.size() - 1);
      objects = last != null && is(last, "chat.UserMessage") ? List.of(last) : List.of();
    }
    learnTask(services, invocation, objects);
    for (Object object : objects) {
      if (is(object, "agent.domain.io.UserContent")) {
        services.memory().told(invocation.scope(), text(object, "getContent"));
      }
    }
  }

  /** A process that will go on keeps its run, unless a conversation keeps its history for it. */
  private static void stopped(Object process, AgentInvocation invocation, boolean firstTime)
      throws ReflectiveOperationException {
    String status = text(process, "getStatus");
    String summary = "The process is " + status.toLowerCase(Locale.ROOT);
    boolean inConversation = invocation.scope().conversation() != null;
    if (status.equals("RUNNING") || (GOES_ON.contains(status) && !inConversation)) {
      if (firstTime) {
        ABANDONED.register(process, () -> invocation.end(Outcome.unknown(summary)));
      }
    } else if (status.equals("COMPLETED")
        || GOES_ON.contains(status)
        || (status.equals("STUCK") && inConversation)) {
      // A chat is stuck whenever it has answered, until the user's next message.
      invocation.end(Outcome.success(summary));
    } else {
      invocation.end(Outcome.failure(summary));
    }
  }
}
