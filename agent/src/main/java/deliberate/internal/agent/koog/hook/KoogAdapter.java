package deliberate.internal.agent.koog.hook;

import ai.koog.agents.core.tools.ToolBase;
import ai.koog.agents.core.tools.reflect.ToolFromCallable;
import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import kotlin.coroutines.Continuation;
import kotlin.coroutines.CoroutineContext;
import kotlinx.coroutines.CoroutineDispatcher;
import kotlinx.coroutines.Dispatchers;
import kotlinx.coroutines.JobKt;
import org.jspecify.annotations.Nullable;

/** Takes one call through the gate from a coroutine, at whichever layer it is met. */
record KoogAdapter(AdapterServices services) {
  static final String SOURCE = "koog";

  /** Koog's MCP client puts this key in the metadata of each tool that it makes. */
  private static final String MCP_TOOL = "koog.mcp.tool.id";

  /**
   * The method to which a tool's class may hand its call on. No other method can have this name.
   */
  static final String INHERITED = "super.execute";

  /** A view of Kotlin's IO pool with a limit of its own, so that it takes no thread from others. */
  private static final CoroutineDispatcher GATE_THREADS =
      Dispatchers.getIO().limitedParallelism(1_000, "deliberate");

  /**
   * Suspends until the gate has answered, and then runs the tool in the call's scope.
   *
   * @param format reads and writes what {@code run} gives
   * @param refuse gives the caller a refusal with this message
   */
  @Nullable Object pass(
      Call call,
      ToolBase<?, ?> tool,
      KoogScope from,
      Function<AdmittedCall, Suspensions.Body> run,
      Function<AdmittedCall, ResultFormat> format,
      Function<String, Suspensions.Body> refuse,
      Continuation<Object> caller)
      throws Throwable {
    if (tool.getMetadata().containsKey(MCP_TOOL)) {
      services.pins().warnOfUnseen("Koog's MCP client");
    }
    // A coroutine that is cancelled as it changes threads drops its value, so that is kept here.
    AtomicReference<@Nullable Admission> answer = new AtomicReference<>();
    Suspensions.Body ask =
        inner -> {
          answer.set(enter(call, from, inner.getContext()));
          return null;
        };
    Suspensions.Next act =
        (unused, error, inner) -> {
          Suspensions.result(null, error);
          if (answer.get() instanceof Admission.Refused refused) {
            return refuse.apply(refused.refusal().message()).run(inner);
          }
          AdmittedCall admitted = Objects.requireNonNull(answer.get()).orThrow();
          if (tool instanceof ToolFromCallable<?> method) {
            admitted.willInvoke(method.getCallable().getName(), true);
          } else {
            admitted.willInvoke(INHERITED, false);
          }
          Suspensions.Body recorded =
              recording(run.apply(admitted), admitted, format.apply(admitted));
          return Suspensions.within(from.forTool(tool, admitted), recorded, inner);
        };
    Suspensions.Next close =
        (result, error, unused) -> {
          // This counts only if the tool never started, since nothing else has ended the call.
          if (error != null && answer.get() instanceof AdmittedCall admitted) {
            admitted.endWithoutResult(Outcome.blocked("It was cancelled before the tool ran"));
          }
          return Suspensions.result(result, error);
        };
    // Only an enforcing guard waits, for its store or for a person.
    Suspensions.Body asking =
        services.gate().failsClosed() ? inner -> Suspensions.within(GATE_THREADS, ask, inner) : ask;
    return Suspensions.then(inner -> Suspensions.then(asking, act, inner), close, caller);
  }

  private Admission enter(Call call, KoogScope from, CoroutineContext context) {
    Duration wait = services.gate().approvalWait();
    Duration patience = from.blocksSharedPool() ? Duration.ZERO : wait;
    Admission admission =
        services.gate().enter(call, from.scope(), patience, () -> JobKt.isActive(context));
    if (!patience.equals(wait)
        && admission instanceof Admission.Refused refused
        && refused.refusal().kind() == Refusal.Kind.APPROVAL_REQUIRED) {
      services
          .notices()
          .warnOnce(
              "koog cannot wait",
              call.tool()
                  + " was held and did not wait for its approval, because its strategy blocks a"
                  + " thread of Dispatchers.Default; give the agent's config a strategyExecutor");
    }
    return admission;
  }

  private static Suspensions.Body recording(
      Suspensions.Body run, AdmittedCall admitted, ResultFormat format) {
    Suspensions.Next report =
        (result, error, unused) -> {
          if (error instanceof CancellationException) {
            // Kotlin must get this very exception, or the coroutine would go on.
            admitted.endWithoutResult(Outcome.unknown("It was cancelled while the tool ran"));
            throw error;
          }
          if (error != null) {
            throw admitted.threw(error, format);
          }
          return admitted.returned(result, format);
        };
    return caller -> Suspensions.then(run, report, caller);
  }
}
