package deliberate.internal.agent.embabel.hook;

import static deliberate.internal.agent.embabel.hook.EmbabelObjects.find;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.get;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.is;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.list;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.text;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.type;

import deliberate.api.Principal;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Knows the run of each agent process, and who and what the process is for. */
final class EmbabelProcesses {
  private static final WeakIdentityMap<Object, AgentInvocation> LATEST = new WeakIdentityMap<>();

  /** The runs in which an agent has produced something, which a later prompt may quote. */
  private static final WeakIdentityMap<RunState, AtomicBoolean> HAS_OUTPUT =
      new WeakIdentityMap<>();

  private EmbabelProcesses() {}

  /** Joins the thread's run, or begins one for the user of the thread that handed the work over. */
  static AgentInvocation invocation(AdapterServices services) {
    CallScope here = services.scopes().here(EmbabelProcesses.class);
    AgentInvocation invocation = services.scopes().invocation(EmbabelProcesses.class);
    invocation.learn(scope -> scope.withPrincipal(here.hostPrincipal()));
    return invocation;
  }

  /** Null unless the process is in a run that has not ended. */
  static @Nullable AgentInvocation unfinished(@Nullable Object process) {
    AgentInvocation latest = LATEST.get(process);
    return latest == null || latest.scope().run().hasEnded() ? null : latest;
  }

  /** Begins a process's work, as a sub-agent if another agent or a tool has started it. */
  static AgentInvocation begin(AdapterServices services, Object process)
      throws ReflectiveOperationException {
    AgentInvocation parent =
        services.scopes().current() == null ? unfinished(parent(process)) : null;
    AgentInvocation invocation = parent == null ? invocation(services) : parent.part();
    AgentInvocation earlier = LATEST.get(process);
    CallScope outside = invocation.scope();
    String name = text(process, "getAgent", "getName");
    if (outside.agent() != null || outside.inside() != null) {
      invocation.learn(scope -> scope.forSubAgent(name));
      noteOutput(outside);
    } else if (earlier != null && !earlier.scope().hearsUser()) {
      // A sub-agent that waited for longer than its parent's run lasted.
      CallScope was = earlier.scope();
      invocation.learn(
          scope ->
              scope
                  .forSubAgent(name)
                  .withPrincipal(was.principal())
                  .withConversation(was.conversation()));
    } else if (HAS_OUTPUT.get(outside.run()) != null) {
      // The application has run another agent in this run, and may be handing on what it said.
      identify(invocation, process);
      invocation.learn(scope -> scope.forSubAgent(name));
    } else {
      invocation.learn(scope -> scope.withAgent(name));
      HAS_OUTPUT.put(outside.run(), new AtomicBoolean(!list(process, "getHistory").isEmpty()));
    }
    identify(invocation, process);
    LATEST.put(process, invocation);
    return invocation;
  }

  /** Adds the process's user and conversation. Work for another agent keeps that agent's. */
  static void identify(AgentInvocation invocation, Object process)
      throws ReflectiveOperationException {
    CallScope known = invocation.scope();
    Principal host = known.hostPrincipal();
    if (find(process, "getProcessOptions", "getIdentities", "getForUser", "getId")
            instanceof String id
        && (host == null || (known.hearsUser() && !id.equals(host.id())))) {
      Principal user = new Principal(id, List.of(), host == null ? null : host.tenant());
      invocation.learn(scope -> scope.withPrincipal(user));
    }
    if (known.conversation() == null && known.hearsUser()) {
      String conversation = conversation(process);
      invocation.learn(scope -> scope.withConversation(conversation));
    }
  }

  /** Notes that an agent is producing something. Returns whether one had done so in this run. */
  static boolean noteOutput(CallScope scope) {
    AtomicBoolean hasOutput = HAS_OUTPUT.get(scope.run());
    return hasOutput != null && hasOutput.getAndSet(true);
  }

  private static @Nullable String conversation(Object process) throws ReflectiveOperationException {
    Object chat =
        type("agent.core.Blackboard")
            .getMethod("get", String.class)
            .invoke(process, "conversation");
    if (!is(chat, "chat.Conversation")) {
      return (String) find(process, "getProcessOptions", "getContextIdString");
    }
    String id = text(chat, "getId");
    // Embabel's own ids are pairs of words, which two chats soon share.
    return id.equals(text(process, "getId")) ? id + "@" + text(process, "getTimestamp") : id;
  }

  private static @Nullable Object parent(Object process) throws ReflectiveOperationException {
    Object id = find(process, "getParentId");
    return id == null
        ? null
        : type("agent.core.AgentProcessRepository")
            .getMethod("findById", String.class)
            .invoke(
                get(EmbabelObjects.field(process, "platformServices"), "getAgentProcessRepository"),
                id);
  }
}
