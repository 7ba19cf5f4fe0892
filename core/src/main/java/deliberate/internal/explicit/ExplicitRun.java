package deliberate.internal.explicit;

import deliberate.api.ArgumentsBody;
import deliberate.api.Decision;
import deliberate.api.Outcome;
import deliberate.api.PendingDecision;
import deliberate.api.Principal;
import deliberate.api.Registration;
import deliberate.api.Run;
import deliberate.api.ToolBody;
import deliberate.api.ToolCall;
import deliberate.internal.call.Call;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.gate.AnnouncedCalls;
import deliberate.internal.journal.Intent;
import deliberate.internal.journal.format.DecisionType;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.policy.Arguments;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** An application's handle on a run. */
final class ExplicitRun implements Run {
  private final ExplicitApi api;
  private final ApiServices services;
  private final CallScope home;
  private final @Nullable Registration startingThread;

  /** {@code startingThread} is null for a handle on a run that something else began. */
  ExplicitRun(ExplicitApi api, CallScope home, @Nullable Registration startingThread) {
    this.api = api;
    this.services = api.services();
    this.home = home;
    this.startingThread = startingThread;
  }

  @Override
  public String id() {
    return home.log().id();
  }

  @Override
  public Run principal(Principal principal) {
    unshared().setPrincipal(principal);
    return this;
  }

  @Override
  public Run conversation(String id) {
    if (unshared().hasHistory()) {
      String warning = "a run was given its conversation after calls, which rules no longer see";
      services.adapters().notices().warnOnce(warning, warning + "; call run.conversation first");
    }
    unshared().setConversation(id);
    return this;
  }

  @Override
  public String recordDecision(Decision decision, Outcome outcome) {
    Fork fork = fork(decision);
    try {
      home.log().record(fork, outcome);
    } catch (IOException e) {
      services.unwritable(e);
    }
    return fork.id();
  }

  @Override
  public PendingDecision openDecision(Decision decision) {
    Fork fork = fork(decision);
    try {
      return new Pending(fork.id(), home.log().intendDecision(fork));
    } catch (IOException e) {
      services.unwritable(e);
      return new Pending(fork.id(), null);
    }
  }

  @Override
  public void recordDeliberation(Decision decision) {
    String tool = decision.tool();
    if (tool == null) {
      throw new IllegalArgumentException("a deliberation must name its tool: use withTool");
    }
    AnnouncedCalls announcements = services.adapters().announcements();
    announcements.deliberated(ExplicitApi.SOURCE, tool, Deliberation.of(decision), scope());
  }

  @Override
  public <T extends @Nullable Object, E extends Exception> T call(
      ToolCall call, ToolBody<T, E> body) throws E {
    return services.gate().enter(api.translate(call), scope()).orThrow().run(body);
  }

  @Override
  public <T extends @Nullable Object, E extends Exception> T callWith(
      ToolCall call, ArgumentsBody<T, E> body) throws E {
    Call made = api.translate(call).restorable();
    if (made.judged() instanceof Arguments.Unreadable unreadable) {
      throw new IllegalArgumentException(
          "the arguments of " + call.tool() + " cannot be read: " + unreadable.cause());
    }
    AdmittedCall admitted = services.gate().enter(made, scope()).orThrow();
    return admitted.run(
        () -> body.run(((Arguments.Values) admitted.asRun(made).judged()).values()));
  }

  @Override
  public Registration makeCurrent() {
    return services.scopes().enter(scope());
  }

  @Override
  public Runnable wrap(Runnable task) {
    CallScope carried = scope();
    return () -> {
      try (Registration unused = services.scopes().enter(carried)) {
        task.run();
      }
    };
  }

  @Override
  public <T extends @Nullable Object> Callable<T> wrap(Callable<T> task) {
    CallScope carried = scope();
    return () -> {
      try (Registration unused = services.scopes().enter(carried)) {
        return task.call();
      }
    };
  }

  @Override
  public void end(Outcome outcome) {
    unshared().end(outcome);
    if (startingThread != null) {
      startingThread.close();
    }
  }

  @Override
  public void close() {
    if (startingThread != null) {
      end(Outcome.unknown(null));
    }
  }

  /** This thread's scope if it is working in this run, so that nesting is kept. */
  private CallScope scope() {
    CallScope current = services.scopes().current();
    return current != null && current.run() == home.run() ? current : home;
  }

  private RunState unshared() {
    if (home.run().origin() == RunState.Origin.PROCESS) {
      throw new IllegalStateException(
          "the process's own run serves every thread: use Deliberate.startRun for one of your own");
    }
    return home.run();
  }

  private Fork fork(Decision decision) {
    Object arguments =
        decision.arguments() == null ? null : api.sent(decision.arguments()).recorded();
    String tool = decision.tool();
    boolean byConfig = tool != null && services.config().tools().of(tool).irreversible();
    Fork fork = scope().fork(services.journal(), ExplicitApi.SOURCE).type(DecisionType.RECORDED);
    fork.call(tool, arguments, null)
        .deliberation(Deliberation.of(decision))
        .irreversible(decision.irreversible() || byConfig);
    return decision.parent() == null ? fork : fork.parent(decision.parent());
  }

  private record Pending(String id, @Nullable Intent intent) implements PendingDecision {
    @Override
    public void complete(Outcome outcome) {
      if (intent != null && !intent.complete(outcome)) {
        throw new IllegalStateException("decision " + id + " has its outcome already");
      }
    }
  }
}
