package deliberate.internal.agent.mcp.hook;

import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.Call;
import deliberate.internal.mcp.McpSessionRuns;
import deliberate.internal.mcp.McpTools;
import deliberate.internal.mcp.McpTools.Step;
import deliberate.internal.run.CallScope;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Takes one server's calls through the gate. The gate writes to disk and may wait, so it leaves a
 * thread that must not block. Any other thread keeps the call, with the host's thread-locals.
 */
final class McpServerAdapter implements RequestHandlersHook.Wrapping {
  private static final String SOURCE = "mcp-sdk";

  final McpSessionRuns sessions;
  private final AdapterServices services;
  private final McpJsonMapper mapper;
  private final McpTools tools;

  /** One thread takes all of a stdio server's messages, so no call may wait on it. */
  private final boolean waitsElsewhere;

  McpServerAdapter(AdapterServices services, McpJsonMapper mapper, boolean isStdio) {
    this.services = services;
    this.mapper = mapper;
    tools = new McpTools(services);
    sessions =
        new McpSessionRuns(services.scopes(), "Calls to " + services.scopes().process().task());
    waitsElsewhere = isStdio && !tools.patience().isZero();
  }

  @Override
  public Mono<?> handle(
      @Nullable String session, @Nullable Object params, RequestHandlersHook.Own own) {
    CallToolRequest request = mapper.convertValue(params, CallToolRequest.class);
    Call call = Call.of(SOURCE, String.valueOf(request.name()), null, arguments(request));
    Object onward = call.sent().stripped() ? withoutDeliberation(request) : params;
    // The host knows who is asking on this thread only.
    Principal principal = services.scopes().here(McpServerAdapter.class).principal();
    Flight flight = new Flight();
    boolean leaves =
        (waitsElsewhere && !services.capture().isOurTool(call.tool()))
            || Schedulers.isInNonBlockingThread();
    Mono<Step> entered =
        Mono.fromCallable(
            () -> {
              CallScope scope = sessions.of(session, principal);
              boolean mayWait = !leaves || GateScheduler.isOnOwnThread();
              return flight.entered(tools.enter(call, scope, () -> mayWait && flight.isWanted()));
            });
    return (leaves ? entered.subscribeOn(GateScheduler.THREADS) : entered)
        .<Object>flatMap(
            step ->
                step instanceof Step.Answer answer
                    ? Mono.just(mapper.convertValue(answer.result(), CallToolResult.class))
                    : run((Step.Run) step, onward, own))
        .doOnCancel(() -> GateScheduler.THREADS.schedule(flight::cancel));
  }

  private SentArguments arguments(CallToolRequest request) {
    try {
      return services.capture().read(mapper.writeValueAsString(orNone(request.arguments())));
    } catch (IOException e) {
      return SentArguments.dropped("", "the server's own JSON mapper cannot write them");
    }
  }

  private Mono<Object> run(Step.Run run, @Nullable Object params, RequestHandlersHook.Own own) {
    // A Spring AI tool that is served over MCP meets that framework's hook next.
    run.passage().willInvoke("callback of " + run.tool(), false);
    Mono<Object> result =
        Mono.defer(
            () -> {
              try (Registration unused = run.passage().enter()) {
                return own.apply(params);
              }
            });
    return result
        .onErrorResume(error -> record(() -> run.passage().threw(error)).then(Mono.error(error)))
        .flatMap(value -> record(() -> returned(run, value)).thenReturn(value))
        .switchIfEmpty(record(() -> run.passage().settle(Outcome.unknown("No result was given"))));
  }

  private void returned(Step.Run run, Object result) {
    try {
      tools.returned(run, RequestHandlersHook.json(mapper, result));
    } catch (RuntimeException e) {
      // The tool has run, so its result goes back all the same.
      run.passage().settle(Outcome.unknown("The result could not be read: " + e));
    }
  }

  private static Mono<Object> record(Runnable write) {
    Mono<Object> written = Mono.fromRunnable(write);
    return Mono.defer(
        () ->
            Schedulers.isInNonBlockingThread()
                ? written.subscribeOn(GateScheduler.THREADS)
                : written);
  }

  private static CallToolRequest withoutDeliberation(CallToolRequest request) {
    Map<String, Object> rest = new LinkedHashMap<>(request.arguments());
    rest.remove(Capture.PROPERTY);
    return new CallToolRequest(request.name(), rest, request.meta());
  }

  private static Map<String, Object> orNone(@Nullable Map<String, Object> arguments) {
    return arguments == null ? Map.of() : arguments;
  }

  /** Gives a call its outcome whether it is cancelled before the gate lets it through or after. */
  private static final class Flight {
    private boolean cancelled;
    private Step.@Nullable Run run;

    synchronized boolean isWanted() {
      return !cancelled;
    }

    synchronized Step entered(Step step) {
      run = step instanceof Step.Run admitted ? admitted : null;
      if (cancelled) {
        cancel();
      }
      return step;
    }

    synchronized void cancel() {
      cancelled = true;
      if (run != null) {
        McpTools.cancelled(run);
      }
    }
  }
}
