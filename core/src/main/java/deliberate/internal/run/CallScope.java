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
 */
public record CallScope(
    RunState run,
    String task,
    @Nullable Principal hostPrincipal,
    @Nullable String memoryId,
    @Nullable String model,
    @Nullable RunningCall inside,
    @Nullable TelemetryContext telemetry,
    boolean retrieves) {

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
    var context = new RecordContext(task, principal(), conversation(), model, traceId);
    return journal.fork(context, source).parent(inside == null ? null : inside.decisionId());
  }

  public RunLog log() {
    return run.log();
  }

  /** The task of a run that the API started stays as it was given. */
  public CallScope withTask(@Nullable String asked) {
    return asked == null || asked.isBlank() || run.origin() == RunState.Origin.API
        ? this
        : new CallScope(run, asked, hostPrincipal, memoryId, model, inside, telemetry, retrieves);
  }

  public CallScope withPrincipal(@Nullable Principal who) {
    return who == null
        ? this
        : new CallScope(run, task, who, memoryId, model, inside, telemetry, retrieves);
  }

  public CallScope withConversation(@Nullable String id) {
    return id == null
        ? this
        : new CallScope(run, task, hostPrincipal, id, model, inside, telemetry, retrieves);
  }

  public CallScope withModel(@Nullable String name) {
    return name == null
        ? this
        : new CallScope(run, task, hostPrincipal, memoryId, name, inside, telemetry, retrieves);
  }

  public CallScope withRetrieval(boolean on) {
    return on == retrieves
        ? this
        : new CallScope(run, task, hostPrincipal, memoryId, model, inside, telemetry, on);
  }

  CallScope withTelemetry(@Nullable TelemetryContext found) {
    return found == null
        ? this
        : new CallScope(run, task, hostPrincipal, memoryId, model, inside, found, retrieves);
  }

  public CallScope within(RunningCall running) {
    return new CallScope(run, task, hostPrincipal, memoryId, model, running, telemetry, false);
  }
}
