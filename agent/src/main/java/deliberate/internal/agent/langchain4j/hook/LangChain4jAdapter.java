package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.config.CaptureConfig.Style;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.policy.Arguments;
import deliberate.internal.run.CallScope;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes one LangChain4j call through the gate, at whichever layer it is met. */
public final class LangChain4jAdapter {
  private static final String MCP = "dev.langchain4j.mcp.";

  /** The dispatcher's reading of the call that it is handing to an executor on this thread. */
  private static final ThreadLocal<@Nullable Reading> DISPATCHED = new ThreadLocal<>();

  /** What a runner will make of a request; {@code clean} is the request that it must be given. */
  private record Reading(
      Object runner, ToolExecutionRequest clean, SentArguments sent, Arguments received) {}

  private final AdapterServices services;
  private final String source;
  private final boolean isAsync;
  private final LangChain4jArguments declaredTypes = new LangChain4jArguments();
  private final @Nullable ToolSignatures quarkusTypes = QuarkusArguments.find();

  public LangChain4jAdapter(AdapterServices services, String source, boolean isAsync)
      throws ReflectiveOperationException {
    this.services = services;
    this.source = source;
    this.isAsync = isAsync;
  }

  /**
   * Returns null if the call was refused, or is the application's own undoing of an earlier one.
   *
   * @param runner the executor or MCP client that the call is for
   * @param onRunner whether this hook point is on the runner itself, and not on its caller
   */
  public @Nullable AdmittedCall pass(
      HookedCall hooked, Object runner, boolean onRunner, ResultFormat format)
      throws ReflectiveOperationException {
    ToolExecutionRequest request = hooked.get(ToolExecutionRequest.class);
    InvocationContext context = hooked.find(InvocationContext.class);

    if (onRunner && declaredTypes.compensates(runner)) {
      return null;
    }
    ToolSignatures typed = signatures(runner);
    Reading reading = read(request, runner, typed, context);
    Call call = ToolRequests.call(source, request, reading.sent()).judgedAs(reading.received());
    // An MCP executor may rename the tool on its way to the client; any other keeps the name.
    String callee =
        runner.getClass().getName().startsWith(MCP) ? MCP : "executor of " + call.tool();
    call = call.atLayer(hooked.owner(), onRunner ? callee : null);
    if (ServiceInvocation.of(context) == null) {
      call = call.askedIn(Style.INLINE);
    }
    if (!onRunner) {
      call = call.inHookedLoop();
    }
    CallScope scope = ServiceInvocation.scope(services, request, context);
    // Waiting for an approval on an event loop would stall every request that shares it.
    Admission admission =
        Thread.currentThread().getName().startsWith("vert.x-eventloop")
            ? services.gate().enter(call, scope, Duration.ZERO, null)
            : services.gate().enter(call, scope);
    if (admission instanceof Admission.Refused refused) {
      Object result = format.write(ToolResult.failure(refused.refusal().message()), null);
      hooked.skip(isAsync ? CompletableFuture.completedFuture(result) : result);
      return null;
    }
    AdmittedCall admitted = (AdmittedCall) admission;
    if (typed != null && onRunner) {
      admitted.willInvoke(typed.methodName(runner), true);
    } else {
      admitted.willInvoke(callee, false);
    }
    hooked.replace(request, reading.clean());
    hooked.runAs(admitted, format);
    DISPATCHED.set(onRunner ? null : reading);
    hooked.closeAtEnd(() -> DISPATCHED.set(null));
    return admitted;
  }

  /** Records a call for which the dispatcher has no executor. */
  public void missing(HookedCall hooked) {
    ToolExecutionRequest request = hooked.get(ToolExecutionRequest.class);
    // One that was announced has its fork already.
    if (ServiceInvocation.ANNOUNCED.get(request) == null) {
      SentArguments sent = services.capture().read(request.arguments());
      InvocationContext context = hooked.find(InvocationContext.class);
      CallScope scope = ServiceInvocation.scope(services, request, context);
      services.announcements().missing(ToolRequests.call(source, request, sent), scope);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private Reading read(
      ToolExecutionRequest request,
      Object runner,
      @Nullable ToolSignatures typed,
      @Nullable InvocationContext context)
      throws ReflectiveOperationException {
    Reading outer = DISPATCHED.get();
    if (outer != null && outer.runner() == runner && outer.clean() == request) {
      // Its deliberation has served the outer layer.
      var spent = new SentArguments(outer.sent().recorded(), outer.sent().arguments(), null, false);
      return new Reading(runner, request, spent, outer.received());
    }
    String text = request.arguments();
    SentArguments sent = services.capture().read(text);
    ToolExecutionRequest clean = ToolRequests.without(request, sent);
    if (typed == null || (text != null && text.length() > Capture.MAX_ARGUMENT_CHARS)) {
      return new Reading(runner, clean, sent, sent.arguments());
    }
    SentArguments repaired = declaredTypes.withRepairedDeliberation(sent, services.capture());
    return new Reading(runner, clean, repaired, typed.received(runner, clean, context));
  }

  private @Nullable ToolSignatures signatures(Object runner) {
    if (quarkusTypes != null && quarkusTypes.knows(runner)) {
      return quarkusTypes;
    }
    return declaredTypes.knows(runner) ? declaredTypes : null;
  }
}
