package deliberate.internal.agent.mcp.hook;

import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.mcp.McpCalls.Handling;
import deliberate.internal.mcp.WaitingClient;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncNotifier;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpFeature;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.feature.McpAsyncToolRepository;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Guards the SDK's server for MCP 2026-07-28, in its package {@code modern}. Before its first
 * request, this wraps the features that list and call tools, whoever wrote them.
 */
public record ModernServerHook(AdapterServices services) implements Hook {
  private static final String CALL = "tools/call";
  private static final String LIST = "tools/list";

  /** By the request's context, which the threads of a sync tool see too. */
  private static final WeakIdentityMap<Object, AdmittedCall> RUNNING = new WeakIdentityMap<>();

  @Override
  @SuppressWarnings("unchecked")
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    Field field = PrivateMembers.field(hooked.owner(), "features");
    synchronized (RUNNING) {
      var features = (Map<String, McpFeature>) field.get(hooked.self());
      McpFeature calls = features.get(CALL);
      if (calls != null && !(calls instanceof Calls)) {
        OwnTools tools = OwnTools.of(services, hooked);
        McpJsonMapper mapper = tools.mapper();
        Field known = PrivateMembers.optionalField(calls.getClass(), "repository");
        var repository =
            known != null && known.get(calls) instanceof McpAsyncToolRepository own ? own : null;
        var adapter =
            new McpServerAdapter(services, mapper, McpSchema.CallToolResult.class, tools.server());
        Map<String, McpFeature> wrapped = new HashMap<>(features);
        wrapped.put(CALL, new Calls(calls, adapter, tools, repository));
        wrapped.computeIfPresent(LIST, (key, own) -> new Lists(own, tools));
        field.set(hooked.self(), Map.copyOf(wrapped));
      }
    }
  }

  /** Follows a call to the thread where the SDK runs a sync tool. */
  public record SyncTool(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      AdmittedCall running = RUNNING.get(hooked.get(McpRequestContext.class));
      Callable<?> tool = hooked.get(Callable.class);
      if (running != null) {
        Callable<?> inside =
            () -> {
              try (Registration unused = running.enter()) {
                return tool.call();
              }
            };
        hooked.replace(tool, inside);
      }
    }
  }

  private record Calls(
      McpFeature own,
      McpServerAdapter adapter,
      OwnTools tools,
      @Nullable McpAsyncToolRepository repository)
      implements McpFeature {
    @Override
    public Set<String> methods() {
      return Set.of(CALL);
    }

    @Override
    public Mono<McpAsyncResponse<McpSchema.Result>> handle(
        McpRequestContext context, Object params) {
      McpSchema.CallToolRequest given;
      try {
        given = tools.mapper().convertValue(params, McpSchema.CallToolRequest.class);
      } catch (RuntimeException malformed) {
        return Mono.error(McpException.invalidParams("params is malformed"));
      }
      var request = adapter.read(null, given.name(), given.arguments(), ((Map<?, ?>) params)::get);
      AtomicBoolean waited = new AtomicBoolean();
      WaitingClient noting =
          () -> {
            waited.set(true);
            return true;
          };
      WaitingClient client = ServletRequestHook.client(true).and(noting);
      return lookUp(context, given.name())
          .then(Mono.defer(() -> request.enter(client, !context.isBlocking())))
          .flatMap(
              handling -> {
                var response = Mono.defer(() -> respond(request, handling, context, params));
                // While the call waited, its client was sent the start of an event stream.
                return waited.get() && context.isBlocking()
                    ? Mono.just(asStream(response))
                    : response;
              })
          .doOnCancel(request::cancel);
    }

    /** A client may have had its list from another replica, or from before a restart. */
    private Mono<?> lookUp(McpRequestContext context, @Nullable String name) {
      if (repository == null
          || name == null
          || !tools.areJudged()
          || tools.server().listed(name) != null) {
        return Mono.empty();
      }
      return Mono.defer(() -> repository.find(context, name))
          .doOnNext(tool -> tools.note(tool.definition()))
          // The SDK asks again once the call has passed, and then its error is recorded.
          .onErrorComplete();
    }

    private Mono<McpAsyncResponse<McpSchema.Result>> respond(
        McpServerAdapter.Request request,
        Handling handling,
        McpRequestContext context,
        Object params) {
      if (handling instanceof Handling.Invalid invalid) {
        return Mono.error(McpException.invalidParams(invalid.message()));
      }
      if (!(handling instanceof Handling.Run run)) {
        return Mono.just(
            McpAsyncResponse.result((McpSchema.Result) request.result((Handling.Answer) handling)));
      }
      RUNNING.put(context, run.admitted());
      Function<Object, Mono<McpSchema.Result>> finish =
          result ->
              (result instanceof McpSchema.InputRequired
                      ? request.awaitInput(run, result)
                      : request.finish(run, result))
                  .cast(McpSchema.Result.class);
      return request
          .start(run, () -> own.handle(context, request.onward(run, params)))
          .flatMap(
              response ->
                  response instanceof McpAsyncResponse.Result<?> whole
                      ? finish.apply(whole.result()).map(McpAsyncResponse::result)
                      : Mono.just(
                          McpAsyncResponse.streaming(
                              notifier ->
                                  request
                                      .start(run, () -> resultOf(response, notifier))
                                      .flatMap(finish)
                                      .doOnCancel(request::cancel))))
          .doOnCancel(request::cancel);
    }

    private static McpAsyncResponse<McpSchema.Result> asStream(Mono<?> response) {
      return McpAsyncResponse.streaming(
          notifier ->
              response.flatMap(given -> resultOf(given, notifier)).cast(McpSchema.Result.class));
    }
  }

  private record Lists(McpFeature own, OwnTools tools) implements McpFeature {
    @Override
    public Set<String> methods() {
      return Set.of(LIST);
    }

    @Override
    public Mono<? extends McpAsyncResponse<? extends McpSchema.Result>> handle(
        McpRequestContext context, Object params) {
      Function<Object, McpSchema.Result> offer =
          page -> (McpSchema.Result) tools.listed(page, params);
      return own.handle(context, params)
          .map(
              response ->
                  response instanceof McpAsyncResponse.Result<?> whole
                      ? McpAsyncResponse.result(offer.apply(whole.result()))
                      : McpAsyncResponse.streaming(
                          notifier -> resultOf(response, notifier).map(offer)));
    }
  }

  private static Mono<?> resultOf(Object response, McpAsyncNotifier notifier) {
    return response instanceof McpAsyncResponse.Streaming<?> streaming
        ? streaming.body().run(notifier)
        : Mono.just(((McpAsyncResponse.Result<?>) response).result());
  }
}
