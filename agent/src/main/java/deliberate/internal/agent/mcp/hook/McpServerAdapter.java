package deliberate.internal.agent.mcp.hook;

import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.mcp.McpSessionRuns;
import deliberate.internal.mcp.McpTools;
import deliberate.internal.mcp.McpTools.Handling;
import deliberate.internal.run.CallScope;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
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
  private final ResultFormat results;

  /** One thread takes all of a stdio server's messages, so no call may wait on it. */
  private final boolean waitsElsewhere;

  McpServerAdapter(AdapterServices services, McpJsonMapper mapper, boolean isStdio) {
    this.services = services;
    this.mapper = mapper;
    tools = new McpTools(services);
    results = new Results(mapper);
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
    Cancellation cancellation = new Cancellation();
    boolean leaves =
        (waitsElsewhere && !services.capture().isOurTool(call.tool()))
            || Schedulers.isInNonBlockingThread();
    Mono<Handling> entered =
        Mono.fromCallable(
            () -> {
              CallScope scope = sessions.of(session, principal);
              boolean mayWait = !leaves || GateScheduler.isOnOwnThread();
              return cancellation.entered(
                  tools.enter(call, scope, () -> mayWait && cancellation.isWanted()));
            });
    return (leaves ? entered.subscribeOn(GateScheduler.THREADS) : entered)
        .<Object>flatMap(
            handling ->
                handling instanceof Handling.Answer answer
                    ? Mono.just(mapper.convertValue(answer.result(), CallToolResult.class))
                    : run(((Handling.Run) handling).admitted(), call.tool(), onward, own))
        .doOnCancel(() -> GateScheduler.THREADS.schedule(cancellation::cancel));
  }

  private SentArguments arguments(CallToolRequest request) {
    Object given = Objects.requireNonNullElse(request.arguments(), Map.of());
    try {
      return services.capture().read(mapper.writeValueAsString(given));
    } catch (IOException e) {
      return SentArguments.dropped("", "the server's own JSON mapper cannot write them");
    }
  }

  private Mono<Object> run(
      AdmittedCall admitted, String tool, @Nullable Object params, RequestHandlersHook.Own own) {
    // A Spring AI tool that is served over MCP meets that framework's hook next.
    admitted.willInvoke("callback of " + tool, false);
    Mono<Object> result =
        Mono.defer(
            () -> {
              try (Registration unused = admitted.enter()) {
                return own.apply(params);
              }
            });
    return result
        .onErrorResume(
            error -> offEventLoop(() -> admitted.threw(error, results)).flatMap(Mono::error))
        .flatMap(value -> offEventLoop(() -> admitted.returned(value, results)))
        .switchIfEmpty(
            offEventLoop(
                () -> {
                  admitted.endWithoutResult(Outcome.unknown("No result was given"));
                  return null;
                }));
  }

  private static <T> Mono<T> offEventLoop(Callable<@Nullable T> work) {
    Mono<T> done = Mono.fromCallable(work);
    return Mono.defer(
        () -> Schedulers.isInNonBlockingThread() ? done.subscribeOn(GateScheduler.THREADS) : done);
  }

  private static CallToolRequest withoutDeliberation(CallToolRequest request) {
    Map<String, Object> rest = new LinkedHashMap<>(request.arguments());
    rest.remove(Capture.PROPERTY);
    return new CallToolRequest(request.name(), rest, request.meta());
  }

  private record Results(McpJsonMapper mapper) implements ResultFormat {
    @Override
    public ToolResult read(@Nullable Object result) {
      return McpTools.read(RequestHandlersHook.json(mapper, Objects.requireNonNull(result)));
    }

    @Override
    public Object write(ToolResult replacement, @Nullable Object original) {
      return mapper.convertValue(McpTools.write(replacement), CallToolResult.class);
    }
  }

  /** Gives a call its outcome whether it is cancelled before the gate lets it through or after. */
  private static final class Cancellation {
    private boolean cancelled;
    private Handling.@Nullable Run run;

    synchronized boolean isWanted() {
      return !cancelled;
    }

    synchronized Handling entered(Handling handling) {
      run = handling instanceof Handling.Run admitted ? admitted : null;
      if (cancelled) {
        cancel();
      }
      return handling;
    }

    synchronized void cancel() {
      cancelled = true;
      if (run != null) {
        McpTools.cancelled(run.admitted());
      }
    }
  }
}
