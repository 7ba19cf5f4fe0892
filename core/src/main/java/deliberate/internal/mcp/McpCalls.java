package deliberate.internal.mcp;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.run.CallScope;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes one server's {@code tools/call} requests through the gate. A call that asks for input
 * passes it once, and stays open through its retries.
 */
public final class McpCalls {
  /** JSON-RPC's code for {@link Handling.Invalid}. */
  public static final int INVALID_PARAMS = -32602;

  /** Some clients give up on a call after 60 seconds, and must hear "pending" before that. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(50);

  /** What becomes of a request. */
  public sealed interface Handling {
    /** It is answered here, with this {@code CallToolResult}. */
    record Answer(Map<String, @Nullable Object> result) implements Handling {}

    /** It is answered here, with a JSON-RPC error. */
    record Invalid(String message) implements Handling {}

    /** It goes on to the server. */
    record Run(McpCall request, AdmittedCall admitted) implements Handling {
      public void cancelled() {
        admitted.endWithoutResult(
            Outcome.unknown("The client cancelled the call; the tool may have run"));
      }
    }
  }

  private final AdapterServices services;
  private final CallsAwaitingInput awaitingInput = new CallsAwaitingInput(System::nanoTime);

  public McpCalls(AdapterServices services) {
    this.services = services;
  }

  /** Blocks while a held call waits. */
  public Handling enter(McpCall request, CallScope scope, WaitingClient client) {
    Call call = request.call();
    if (services.capture().isOurTool(call.tool())) {
      var reply = services.announcements().recordDecision(call.source(), call.sent(), scope);
      return new Handling.Answer(McpTools.result(reply.text(), reply.isError()));
    }
    AdmittedCall continued = awaitingInput.take(request);
    if (continued != null && !isStopped(call, scope)) {
      return new Handling.Run(request, continued);
    }
    if (continued != null) {
      // The gate refuses the retry, in its own words.
      continued.endWithoutResult(
          Outcome.unknown("The server asked for input, and then the call was stopped"));
    } else if (request.state() != null && services.gate().failsClosed()) {
      return unexpectedRetry(call.tool());
    }
    return admit(request, scope, client);
  }

  /** Keeps a call open for the retry that answers this {@code InputRequiredResult}. */
  public void awaitInput(Handling.Run run, Map<String, @Nullable Object> question) {
    awaitingInput.add(run.request(), question.get(McpCall.STATE), run.admitted());
  }

  /** Gives up on the session's calls that wait for input. */
  public void endSession(String session) {
    awaitingInput.endSession(session);
  }

  private boolean isStopped(Call call, CallScope scope) {
    return services.gate().isHalted(call, scope)
        || (call.mcp() != null && services.pins().stops(call.mcp(), call.nameOnServer()));
  }

  private Handling admit(McpCall request, CallScope scope, WaitingClient client) {
    Duration configured = services.gate().approvalWait();
    Duration patience = configured.compareTo(LONGEST_WAIT) < 0 ? configured : LONGEST_WAIT;
    AtomicBoolean waited = new AtomicBoolean();
    BooleanSupplier stillWanted =
        () -> {
          waited.set(true);
          return client.stillWaits();
        };
    Admission admission = services.gate().enter(request.call(), scope, patience, stillWanted);
    if (admission instanceof Admission.Refused refused) {
      return new Handling.Answer(McpTools.result(refused.refusal().message(), true));
    }
    AdmittedCall admitted = admission.orThrow();
    if (waited.get() && !client.confirm()) {
      String why = request.call().tool() + " was not run: its client left, or did not respond.";
      admitted.endWithoutResult(Outcome.blocked(why));
      return new Handling.Answer(McpTools.result(why, true));
    }
    return new Handling.Run(request, admitted);
  }

  /** The state may carry another call's arguments, so rules could not judge this as a new call. */
  private Handling unexpectedRetry(String tool) {
    String cause =
        "its requestState belongs to no call that is waiting for input from this caller with these"
            + " arguments. It was changed, was used already, has expired, or went through another"
            + " Deliberate process";
    services.notices().warnOnce("mcp retry", "an MCP retry was refused: " + cause);
    return new Handling.Invalid(tool + " was not run: " + cause + ". Make the call anew.");
  }
}
