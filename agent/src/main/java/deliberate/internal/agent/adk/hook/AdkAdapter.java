package deliberate.internal.agent.adk.hook;

import com.google.adk.events.ToolConfirmation;
import com.google.adk.tools.BaseTool;
import com.google.adk.tools.FunctionTool;
import com.google.adk.tools.SetModelResponseTool;
import com.google.adk.tools.ToolContext;
import com.google.genai.types.FunctionDeclaration;
import deliberate.api.Outcome;
import deliberate.api.Registration;
import deliberate.api.Verdict;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.genai.hook.GeminiContents;
import deliberate.internal.agent.mcp.McpClients;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.config.CaptureConfig;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.gate.Gate;
import deliberate.internal.journal.format.Deliberation;
import deliberate.internal.run.CallScope;
import deliberate.internal.tool.Parameters;
import io.reactivex.rxjava3.core.Single;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Takes one call of an ADK tool through the gate, at one of the layers where it is met. */
final class AdkAdapter {
  private final AdapterServices services;
  private final HookedCall hooked;
  private final BaseTool tool;
  private final @Nullable ToolContext context;
  private final AdkCall shared;
  private final CallScope scope;
  private final Call call;

  /**
   * {@code typed} says that the arguments go from here straight to a {@code FunctionTool}'s method.
   */
  @SuppressWarnings("unchecked")
  AdkAdapter(AdapterServices services, HookedCall hooked, BaseTool tool, boolean typed)
      throws IllegalAccessException {
    this.services = services;
    this.hooked = hooked;
    this.tool = tool;
    context = hooked.find(ToolContext.class);
    shared = AdkCall.of(context);
    scope = scope();
    var args = (Map<String, Object>) Objects.requireNonNullElse(hooked.find(Map.class), Map.of());
    Call sent = translate(services, tool, args, context, shared.deliberation.get());
    if (sent.sent().stripped()) {
      hooked.replace(args, GeminiContents.withoutDeliberation(args));
    }
    Call judged = typed ? sent.judgedAs(AdkArguments.received((FunctionTool) tool, args)) : sent;
    judged =
        judged.restorable(
            restored ->
                typed
                    ? AdkArguments.received((FunctionTool) tool, restored.over(args))
                    : restored.arguments());
    call =
        hooked.self() instanceof BaseTool
            ? judged.atLayer(List.of(hooked.owner(), tool), callee())
            : judged.atLayer(hooked.owner(), null);
  }

  /** {@code set_model_response} is how a model gives its answer, and is no action. */
  static boolean isGuarded(@Nullable BaseTool tool) {
    return tool != null
        && !(tool instanceof RecordDecisionTool)
        && tool.getClass() != SetModelResponseTool.class;
  }

  static Call translate(
      AdapterServices services,
      BaseTool tool,
      Map<?, ?> args,
      @Nullable ToolContext context,
      @Nullable Deliberation takenOut) {
    SentArguments sent = GeminiContents.arguments(args, services.capture());
    if (takenOut != null) {
      sent = new SentArguments(sent.recorded(), sent.arguments(), takenOut, sent.stripped());
    }
    String id = context == null ? null : GeminiContents.id(context.functionCallId());
    Call call = Call.of(AdkInvocation.SOURCE, tool.name(), id, sent);
    if (tool.getClass().getName().startsWith("com.google.adk.tools.mcp.")) {
      call = call.on(McpClients.serverOf(services, tool));
    }
    if (call.mcp() == null) {
      call =
          call.declaring(tool.declaration().map(AdkAdapter::declared).orElse(Parameters.UNKNOWN));
    }
    // A confirmation comes in a later run, where an earlier record_decision covers nothing.
    boolean inline =
        context == null
            || context.invocationContext().liveRequestQueue().isPresent()
            || AdkArguments.needsConfirmation(tool);
    return inline ? call.askedIn(CaptureConfig.Style.INLINE) : call;
  }

  private static Parameters declared(FunctionDeclaration tool) {
    return tool.parameters()
        .flatMap(schema -> schema.properties())
        .map(properties -> Parameters.of(properties.keySet()))
        .orElseGet(() -> Parameters.ofSchema(tool.parametersJsonSchema().orElse(null)));
  }

  /**
   * Whether a {@code FunctionTool} will only ask for the user's confirmation, or report a no. Such
   * a call must use up no approval or limit, but nobody should be asked about one that is denied.
   */
  boolean stopsForConfirmation() {
    if (context == null || !AdkArguments.needsConfirmation(tool)) {
      return false;
    }
    Optional<ToolConfirmation> answer = context.toolConfirmation();
    return answer.isPresent()
        ? !answer.get().confirmed()
        : !(services.gate().judge(call, scope).verdict() instanceof Verdict.Deny);
  }

  /** For a call that {@link #stopsForConfirmation}. */
  void notRun() {
    shared.metGate = true;
    if (context != null && context.toolConfirmation().isPresent()) {
      services.announcements().notRun(call, Outcome.blocked("The user did not confirm it"), scope);
    } else {
      services.announcements().notRun(call.tool(), call.id(), scope);
    }
  }

  Admission enter() {
    shared.metGate = true;
    shared.deliberation.set(null);
    Gate gate = services.gate();
    return gate.enter(
        call,
        scope,
        gate.approvalWait(),
        () -> context == null || !AdkInvocation.isAbandoned(context.invocationContext(), scope));
  }

  /** Says that the tool's own {@code runAsync} will be handed this call. */
  String callee() {
    return "runAsync of " + tool.name();
  }

  /** Runs the hooked method as the tool. {@code follow} is given what it returns. */
  void run(AdmittedCall admitted, UnaryOperator<Object> follow) {
    SentArguments restored = admitted.restoredArguments();
    if (restored != null) {
      Map<?, ?> args = hooked.get(Map.class);
      hooked.replace(args, restored.over(args));
    }
    hooked.startAs(admitted, AdkResults.FORMAT, follow);
    shared.running = services.scopes().current();
    hooked.onThrow(thrown -> left());
  }

  /** Runs a tool's deferred work as the call, and takes its result back through the gate. */
  Single<Map<String, Object>> follow(AdmittedCall admitted, Single<Map<String, Object>> work) {
    AtomicBoolean subscribed = new AtomicBoolean();
    return Single.defer(
        () -> {
          // A second subscription, such as a retry, may run the tool again.
          Admission admission = subscribed.getAndSet(true) ? enter() : admitted;
          return admission instanceof Admission.Refused refused
              ? Single.just(AdkResults.error(refused.refusal().message()))
              : subscribeAs(admission.orThrow(), work);
        });
  }

  @SuppressWarnings("unchecked")
  private Single<Map<String, Object>> subscribeAs(
      AdmittedCall admitted, Single<Map<String, Object>> work) {
    Single<Map<String, Object>> scoped =
        Single.unsafeCreate(
            observer -> {
              try (Registration inTool = admitted.enter()) {
                shared.running = services.scopes().current();
                // The rest of the agent's work may run inside this call of subscribe.
                work.doOnEvent((result, error) -> inTool.close()).subscribe(observer);
              }
            });
    return scoped
        .doOnEvent((result, error) -> left())
        .doOnDispose(
            () -> {
              left();
              admitted.endWithoutResult(Outcome.unknown("The call was cancelled"));
            })
        .onErrorResumeNext(error -> Single.error(admitted.threw(error, AdkResults.FORMAT)))
        .map(
            result ->
                (Map<String, Object>)
                    Objects.requireNonNull(admitted.returned(result, AdkResults.FORMAT)));
  }

  void left() {
    shared.running = scope.inside() == null ? null : scope;
  }

  private CallScope scope() {
    if (context == null) {
      return services.scopes().here(hooked.owner());
    }
    CallScope running = shared.running;
    CallScope onThread = services.scopes().current();
    // A tool that calls another may give it a context of its own.
    if (running == null
        && hooked.self() instanceof BaseTool
        && onThread != null
        && onThread.inside() != null
        && context.agentName().equals(onThread.agent())) {
      return onThread;
    }
    return running != null ? running : AdkInvocation.scope(services, context.invocationContext());
  }
}
