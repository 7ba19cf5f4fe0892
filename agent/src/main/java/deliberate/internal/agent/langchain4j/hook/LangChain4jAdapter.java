package deliberate.internal.agent.langchain4j.hook;

import deliberate.api.Registration;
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
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes one LangChain4j call through the gate, at whichever layer it is met. */
public final class LangChain4jAdapter {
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
  @SuppressWarnings("ReferenceEquality")
  public @Nullable AdmittedCall pass(
      HookedCall hooked, Object runner, boolean onRunner, ResultFormat format)
      throws ReflectiveOperationException {
    ToolSignatures typed = signatures(runner);
    boolean atMethod = typed != null && hooked.owner() == typed.executorClass();
    boolean isText = format == LangChain4jResults.TEXT;
    // The text overload of such an executor only calls the other, which also tells of an error.
    if (onRunner && (declaredTypes.compensates(runner) || (atMethod && isText))) {
      return null;
    }
    ToolExecutionRequest request = hooked.get(ToolExecutionRequest.class);
    InvocationContext context =
        isText
            ? InvocationContext.builder().chatMemoryId(hooked.args()[1]).build()
            : hooked.find(InvocationContext.class);
    RunningRequest outer = onRunner ? RunningRequest.handingOn(request) : null;
    boolean readAlike = outer != null && (typed == null || outer.runner() == runner);
    Call call =
        outer != null && readAlike ? again(outer.call()) : read(request, runner, typed, context);
    // An MCP executor may rename the tool on its way to the client; any other keeps the name.
    boolean isMcp = runner.getClass().getName().startsWith(McpToolNames.PACKAGE);
    String callee = isMcp ? McpToolNames.PACKAGE : "executor of " + call.tool();
    // A decorator may wrap another of its class, and one overload may call another.
    var layer = List.of(hooked.owner(), System.identityHashCode(runner), isAsync, isText);
    call = call.atLayer(layer, onRunner ? callee : null).on(McpToolNames.server(services, runner));
    call =
        call.restorable(
            restored ->
                typed == null
                    ? restored.arguments()
                    : typed.received(runner, ToolRequests.without(request, restored), context));
    ServiceInvocation service = ServiceInvocation.of(context);
    if (service == null) {
      call = call.askedIn(Style.INLINE);
    } else if (!call.judged().declared().areKnown()) {
      call = call.declaring(service.declared(call.tool()));
    }
    if (!onRunner) {
      call = call.inHookedLoop();
    }
    CallScope scope;
    try (Registration unused = outer == null ? null : outer.admitted().enter()) {
      scope = ServiceInvocation.scope(services, request, context);
    }
    if (outer != null && readAlike) {
      outer.admitted().willInvoke(callee, true);
    }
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
    if (typed != null && atMethod) {
      admitted.willInvoke(typed.methodName(runner), true);
    } else {
      admitted.willInvoke(callee, false);
    }
    call = admitted.asRun(call);
    ToolExecutionRequest clean = ToolRequests.without(request, call.sent());
    hooked.replace(request, clean);
    var running = new RunningRequest(runner, call, admitted);
    running.keepOnThread(hooked, clean);
    boolean handsOn = typed == null || runner.getClass() != typed.executorClass();
    hooked.runAs(admitted, handsOn ? running.share(hooked, clean, format, isAsync) : format);
    return admitted;
  }

  /** Records a call for which the dispatcher has no executor. */
  public void missing(HookedCall hooked) {
    ToolExecutionRequest request = hooked.get(ToolExecutionRequest.class);
    CallScope scope =
        ServiceInvocation.scope(services, request, hooked.find(InvocationContext.class));
    // One that was announced has its fork already.
    if (ServiceInvocation.ANNOUNCED.get(request) == null) {
      SentArguments sent = services.capture().read(request.arguments());
      services.announcements().missing(ToolRequests.call(source, request, sent), scope);
    } else {
      services.announcements().notRun(String.valueOf(request.name()), request.id(), scope);
    }
  }

  /** The outer layer's call, whose deliberation has served that layer. */
  private Call again(Call outer) {
    var spent = new SentArguments(outer.sent().recorded(), outer.sent().arguments(), null, false);
    Call call = Call.of(source, outer.tool(), outer.id(), spent);
    return call.judgedAs(outer.judged()).withServerName(outer.serverName());
  }

  /** What the runner will make of the request. */
  private Call read(
      ToolExecutionRequest request,
      Object runner,
      @Nullable ToolSignatures typed,
      @Nullable InvocationContext context)
      throws ReflectiveOperationException {
    String text = request.arguments();
    SentArguments sent = services.capture().read(text);
    if (typed == null) {
      return ToolRequests.call(source, request, sent).withServerName(McpToolNames.onServer(runner));
    }
    if (text != null && text.length() > Capture.MAX_ARGUMENT_CHARS) {
      return ToolRequests.call(source, request, sent);
    }
    SentArguments repaired = declaredTypes.withRepairedDeliberation(sent, services.capture());
    Arguments received = typed.received(runner, ToolRequests.without(request, sent), context);
    return ToolRequests.call(source, request, repaired).judgedAs(received);
  }

  private @Nullable ToolSignatures signatures(Object runner) {
    if (quarkusTypes != null && quarkusTypes.knows(runner)) {
      return quarkusTypes;
    }
    return declaredTypes.knows(runner) ? declaredTypes : null;
  }
}
