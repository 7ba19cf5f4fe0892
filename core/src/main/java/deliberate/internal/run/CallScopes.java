package deliberate.internal.run;

import deliberate.api.Registration;
import deliberate.internal.identity.HostIdentity;
import deliberate.internal.journal.Journal;
import deliberate.internal.telemetry.TelemetryContext;
import org.jspecify.annotations.Nullable;

/** Starts runs, and knows the scope of each thread. A thread inherits nothing from its parent. */
public final class CallScopes {
  /** Far more than real nesting. A pooled thread whose runs are never ended gets this deep. */
  private static final int DEPTH_KEPT = 100;

  private final Journal journal;
  private final HostIdentity identity;
  private final CallScope process;

  @SuppressWarnings("ThreadLocalUsage") // an engine's scopes are its own, and tests have several
  private final ThreadLocal<@Nullable Frame> top = new ThreadLocal<>();

  public CallScopes(Journal journal, HostIdentity identity) {
    this.journal = journal;
    this.identity = identity;
    // Only the first word: the program's arguments may hold secrets of no known shape.
    String command = System.getProperty("sun.java.command", "java").strip();
    int space = command.indexOf(' ');
    String program = space < 0 ? command : command.substring(0, space);
    process = start(RunState.Origin.PROCESS, program.isEmpty() ? "java" : program);
  }

  /** A scope in a new run, which has no file until its first line. */
  public CallScope start(RunState.Origin origin, String task) {
    return new CallScope(
        new RunState(origin, journal.newRun()), task, null, null, null, null, null, false, null);
  }

  /** The scope of the process's own run. */
  public CallScope process() {
    return process;
  }

  public @Nullable CallScope current() {
    Frame frame = live();
    return frame == null ? null : frame.scope;
  }

  /**
   * The scope for a call that begins on this thread.
   *
   * @param near a class of the host, whose loader can see its logging and security libraries
   */
  public CallScope here(Class<?> near) {
    CallScope current = current();
    return identified(current == null ? process : current, near);
  }

  /** Adds who the host says is asking on this thread, unless that is settled already. */
  public CallScope identified(CallScope scope, Class<?> near) {
    CallScope watched =
        scope.telemetry() == null ? scope.withTelemetry(TelemetryContext.here(near)) : scope;
    return scope.principal() != null || scope.inside() != null
        ? watched
        : watched.withPrincipal(identity.principal(near));
  }

  /** Begins a framework's handling of one request; call it on the thread that asked. */
  public AgentInvocation invocation(Class<?> near) {
    CallScope current = current();
    return current != null && current.run().origin() != RunState.Origin.PROCESS
        ? new AgentInvocation(identified(current, near), false)
        : new AgentInvocation(startHere(RunState.Origin.INVOCATION, process.task(), near), true);
  }

  /** The same, for a request that has left the thread of {@code asker}, taking that scope along. */
  public AgentInvocation invocationFor(CallScope asker) {
    if (asker.run().origin() != RunState.Origin.PROCESS) {
      return new AgentInvocation(asker, false);
    }
    return new AgentInvocation(startFor(asker, RunState.Origin.INVOCATION, process.task()), true);
  }

  /** A new run. Inside a tool, it works for the same person, and its calls are the tool's. */
  public CallScope startHere(RunState.Origin origin, String task, Class<?> near) {
    CallScope outer = current();
    return outer == null || outer.inside() == null
        ? identified(start(origin, task), near)
        : startFor(outer, origin, task);
  }

  private CallScope startFor(CallScope outer, RunState.Origin origin, String task) {
    CallScope theirs =
        start(origin, task)
            .withPrincipal(outer.principal())
            .withConversation(outer.conversation())
            .withTelemetry(outer.telemetry());
    theirs
        .run()
        .setIdsArePerUser(outer.run().idsArePerUser() && outer.run().conversation() == null);
    return outer.inside() == null ? theirs : theirs.within(outer.inside());
  }

  /** Makes a scope this thread's until the result is closed, from whichever thread. */
  public Registration enter(CallScope scope) {
    return push(scope, false);
  }

  /** The same, but the thread also lets go when the run ends elsewhere. */
  public Registration enterUntilEnd(CallScope scope) {
    return push(scope, true);
  }

  private Frame push(CallScope scope, boolean untilEnd) {
    Frame frame = new Frame(scope, untilEnd, live());
    top.set(frame);
    if (frame.depth > 0 && frame.depth % DEPTH_KEPT == 0) {
      forgetOldest(frame);
    }
    return frame;
  }

  private static void forgetOldest(Frame newest) {
    Frame last = newest;
    for (int kept = 1; kept < DEPTH_KEPT && last.below != null; kept++) {
      last = last.below;
    }
    last.below = null;
  }

  private @Nullable Frame live() {
    Frame first = top.get();
    Frame frame = first;
    while (frame != null && (frame.closed || (frame.untilEnd && frame.scope.run().hasEnded()))) {
      frame = frame.below;
    }
    if (frame != first) {
      top.set(frame);
    }
    return frame;
  }

  private final class Frame implements Registration {
    private final CallScope scope;
    private final boolean untilEnd;
    private final long depth;
    private @Nullable Frame below;
    private volatile boolean closed;

    Frame(CallScope scope, boolean untilEnd, @Nullable Frame below) {
      this.scope = scope;
      this.untilEnd = untilEnd;
      this.below = below;
      depth = below == null ? 0 : below.depth + 1;
    }

    @Override
    public void close() {
      closed = true;
      live();
    }
  }
}
