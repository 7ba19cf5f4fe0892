package deliberate.internal.agent.mcp.hook;

import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.call.McpServer;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.json.Json;
import deliberate.internal.mcp.McpCall;
import deliberate.internal.mcp.McpCaller;
import deliberate.internal.mcp.McpCalls;
import deliberate.internal.mcp.McpCalls.Handling;
import deliberate.internal.mcp.McpSessionRuns;
import deliberate.internal.mcp.McpTools;
import deliberate.internal.mcp.WaitingClient;
import io.modelcontextprotocol.json.McpJsonMapper;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Takes one server's calls through the gate. The gate writes to disk and may wait, so it leaves a
 * thread that must not block. Any other thread keeps the call, with the host's thread-locals.
 */
final class McpServerAdapter {
  private static final String SOURCE = "mcp-sdk";

  final McpSessionRuns sessions;
  private final AdapterServices services;
  private final McpJsonMapper mapper;
  private final McpCalls calls;
  private final Results results;
  private final McpServer server;

  /** Each of the SDK's two APIs has a {@code CallToolResult} of its own. */
  McpServerAdapter(
      AdapterServices services, McpJsonMapper mapper, Class<?> resultType, McpServer server) {
    this.server = server;
    this.services = services;
    this.mapper = mapper;
    calls = new McpCalls(services);
    results = new Results(mapper, resultType);
    sessions =
        new McpSessionRuns(services.scopes(), "Calls to " + services.scopes().process().task());
  }

  /** One of the SDK's objects, as the other side will read it. */
  static Map<String, @Nullable Object> json(McpJsonMapper mapper, Object value) {
    return Objects.requireNonNull(Json.asObject(mapper.convertValue(value, Map.class)));
  }

  /** The host knows who is asking only on the thread that brought the request. */
  static McpCaller caller(AdapterServices services, @Nullable String session) {
    Principal principal = services.scopes().here(McpServerAdapter.class).principal();
    return McpCaller.of(session, principal, null);
  }

  /** {@code retry} looks up the parameters that only a retry has. */
  Request read(
      @Nullable String session,
      @Nullable String tool,
      @Nullable Map<String, Object> arguments,
      Function<String, @Nullable Object> retry) {
    String text = "";
    SentArguments sent;
    try {
      text = mapper.writeValueAsString(Objects.requireNonNullElse(arguments, Map.of()));
      sent = services.capture().read(text);
    } catch (IOException e) {
      sent = SentArguments.dropped("", "the server's own JSON mapper cannot write them");
    }
    Call call = Call.of(SOURCE, String.valueOf(tool), null, sent).on(server).restorable();
    return new Request(McpCall.of(call, caller(services, session), text, retry));
  }

  /** One {@code tools/call}. It gets its outcome whenever it is cancelled. */
  final class Request {
    private final McpCall call;
    private boolean cancelled;
    private Handling.@Nullable Run running;

    private Request(McpCall call) {
      this.call = call;
    }

    McpCaller caller() {
      return call.caller();
    }

    Mono<Handling> enter(WaitingClient client, boolean mustLeaveThread) {
      boolean leaves = mustLeaveThread || Schedulers.isInNonBlockingThread();
      Mono<Handling> entered =
          Mono.fromCallable(
              () -> {
                boolean mayWait = !leaves || GateScheduler.isOnOwnThread();
                var scope = sessions.of(caller().session(), caller().principal());
                return entered(calls.enter(call, scope, client.and(() -> mayWait && isWanted())));
              });
      return leaves ? entered.subscribeOn(GateScheduler.THREADS) : entered;
    }

    Object result(Handling.Answer answer) {
      return mapper.convertValue(answer.result(), results.type());
    }

    /** The params that the server's own handler gets. */
    @Nullable Object onward(Handling.Run run, @Nullable Object params) {
      SentArguments sent = run.admitted().asRun(call.call()).sent();
      if (params == null || !sent.stripped()) {
        return params;
      }
      var onward = new LinkedHashMap<>(json(mapper, params));
      onward.put(
          "arguments", sent.over(Objects.requireNonNull(Json.asObject(onward.get("arguments")))));
      return onward;
    }

    /** Starts the server's own code as the tool. An error or no value ends the call. */
    Mono<Object> start(Handling.Run run, Supplier<Mono<?>> own) {
      AdmittedCall admitted = run.admitted();
      // A Spring AI tool that is served over MCP meets that framework's hook next.
      admitted.willInvoke("callback of " + call.call().tool(), false);
      Mono<Object> result =
          Mono.defer(
              () -> {
                try (Registration unused = admitted.enter()) {
                  return own.get();
                }
              });
      return result
          .onErrorResume(
              error ->
                  GateScheduler.offEventLoop(() -> admitted.threw(error, results))
                      .flatMap(Mono::error))
          .switchIfEmpty(
              GateScheduler.offEventLoop(
                  () -> {
                    admitted.endWithoutResult(Outcome.unknown("No result was given"));
                    return null;
                  }));
    }

    Mono<Object> finish(Handling.Run run, Object result) {
      return GateScheduler.offEventLoop(() -> run.admitted().returned(result, results));
    }

    /** For a result that asks the client for input. The call stays open. */
    Mono<Object> awaitInput(Handling.Run run, Object question) {
      synchronized (this) {
        running = null;
      }
      return GateScheduler.offEventLoop(
          () -> {
            calls.awaitInput(run, json(mapper, question));
            return question;
          });
    }

    void cancel() {
      synchronized (this) {
        cancelled = true;
      }
      GateScheduler.THREADS.schedule(this::endIfCancelled);
    }

    private synchronized boolean isWanted() {
      return !cancelled;
    }

    private Handling entered(Handling handling) {
      synchronized (this) {
        running = handling instanceof Handling.Run run ? run : null;
      }
      endIfCancelled();
      return handling;
    }

    private void endIfCancelled() {
      Handling.Run ended;
      synchronized (this) {
        ended = cancelled ? running : null;
      }
      if (ended != null) {
        ended.cancelled();
      }
    }
  }

  private record Results(McpJsonMapper mapper, Class<?> type) implements ResultFormat {
    @Override
    public ToolResult read(@Nullable Object result) {
      return McpTools.read(json(mapper, Objects.requireNonNull(result)));
    }

    @Override
    public Object write(ToolResult replacement, @Nullable Object original) {
      return mapper.convertValue(
          McpTools.write(replacement, json(mapper, Objects.requireNonNull(original))), type);
    }
  }
}
