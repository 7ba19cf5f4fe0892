package deliberate.internal.run;

import deliberate.api.Principal;
import deliberate.internal.journal.Journal;
import deliberate.internal.journal.RunLog;
import deliberate.internal.journal.format.Fork;
import deliberate.internal.journal.format.RecordContext;
import deliberate.internal.json.Json;
import deliberate.internal.telemetry.TelemetryContext;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Where a call is made. It is a value: to follow work to another thread, hand it over.
 *
 * @param hostPrincipal who the host said was asking, at the point where the work began
 * @param memoryId the framework's id for the conversation
 * @param inside the call that is running here, if any
 * @param retrieves whether the framework adds documents to the messages here, so that one which has
 *     not been seen before is not the user's
 * @param actor the agent at work here, if it has a name
 */
public record CallScope(
    RunState run,
    String task,
    @Nullable Principal hostPrincipal,
    @Nullable String memoryId,
    @Nullable String model,
    @Nullable RunningCall inside,
    @Nullable TelemetryContext telemetry,
    boolean retrieves,
    @Nullable Agent actor) {

  /**
   * One of the agents that share a piece of work.
   *
   * @param isSubAgent whether other agents, and not the user, write the messages that it is shown
   */
  public record Agent(String name, boolean isSubAgent) {}

  /** The name of the agent that makes calls here, where the framework has named agents. */
  public @Nullable String agent() {
    return actor == null ? null : actor.name();
  }

  /** Whether the messages that a model is shown here are the user's and the application's. */
  public boolean hearsUser() {
    return inside == null && (actor == null || !actor.isSubAgent());
  }

  public @Nullable Principal principal() {
    Principal stated = run.principal();
    return stated != null ? stated : hostPrincipal;
  }

  public @Nullable String conversation() {
    String stated = run.conversation();
    return stated != null ? stated : memoryId;
  }

  /** What a conversation's totals and history are kept under: tenants may use the same ids. */
  public @Nullable String conversationKey() {
    Principal who = principal();
    String id = conversation();
    if (id != null && who != null && run.idsArePerUser() && run.conversation() == null) {
      return Json.write(Arrays.asList(who.tenant(), id, who.id()));
    }
    return id == null ? null : Json.write(Arrays.asList(who == null ? null : who.tenant(), id));
  }

  /**
   * The agent that the user speaks to, for a sub-agent at any depth. The process's own run is no
   * such agent, since it serves everyone.
   */
  public CallScope outermost() {
    CallScope caller = inside == null ? this : inside.caller();
    boolean everyones =
        caller.run.origin() == RunState.Origin.PROCESS && caller.conversation() == null;
    return everyones ? this : caller;
  }

  /** Starts a line for a call or decision that is made here. */
  public Fork fork(Journal journal, String source) {
    String traceId = telemetry == null ? null : telemetry.traceId();
    var context = new RecordContext(task, principal(), conversation(), model, traceId, agent());
    return journal.fork(context, source).parent(inside == null ? null : inside.decisionId());
  }

  public RunLog log() {
    return run.log();
  }

  /** The task stays as it was in a run that the API started, and for a sub-agent. */
  public CallScope withTask(@Nullable String asked) {
    boolean settled = run.origin() == RunState.Origin.API || (actor != null && actor.isSubAgent());
    return asked == null || asked.isBlank() || settled
        ? this
        : new CallScope(
            run, asked, hostPrincipal, memoryId, model, inside, telemetry, retrieves, actor);
  }

  public CallScope withPrincipal(@Nullable Principal who) {
    return who == null
        ? this
        : new CallScope(run, task, who, memoryId, model, inside, telemetry, retrieves, actor);
  }

  public CallScope withConversation(@Nullable String id) {
    return id == null
        ? this
        : new CallScope(run, task, hostPrincipal, id, model, inside, telemetry, retrieves, actor);
  }

  public CallScope withModel(@Nullable String name) {
    return name == null
        ? this
        : new CallScope(
            run, task, hostPrincipal, memoryId, name, inside, telemetry, retrieves, actor);
  }

  /** Names the agent at work. Below a sub-agent, it is a sub-agent too. */
  public CallScope withAgent(@Nullable String name) {
    return name == null ? this : actedBy(new Agent(name, actor != null && actor.isSubAgent()));
  }

  /** For an agent whose prompt may hold what other agents wrote. */
  public CallScope forSubAgent(String name) {
    return actedBy(new Agent(name, true));
  }

  private CallScope actedBy(Agent who) {
    return new CallScope(
        run, task, hostPrincipal, memoryId, model, inside, telemetry, retrieves, who);
  }

  public CallScope withRetrieval(boolean on) {
    return on == retrieves
        ? this
        : new CallScope(run, task, hostPrincipal, memoryId, model, inside, telemetry, on, actor);
  }

  CallScope withTelemetry(@Nullable TelemetryContext found) {
    return found == null
        ? this
        : new CallScope(run, task, hostPrincipal, memoryId, model, inside, found, retrieves, actor);
  }

  public CallScope within(RunningCall running) {
    return new CallScope(
        run, task, hostPrincipal, memoryId, model, running, telemetry, false, actor);
  }
}
