package deliberate.internal.agent.mcp.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.mcp.McpCalls.Handling;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.server.McpRequestHandler;
import io.modelcontextprotocol.server.McpServerFeatures;
import io.modelcontextprotocol.server.McpStatelessRequestHandler;
import io.modelcontextprotocol.server.McpStatelessServerFeatures;
import io.modelcontextprotocol.spec.McpSchema.CallToolRequest;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Wraps the handlers that a server makes for {@code tools/call} and {@code tools/list}. */
public final class RequestHandlersHook {
  /** The server's own handler, given the request's params. */
  interface Own extends Function<@Nullable Object, Mono<?>> {}

  /** What stands in for a handler, of a server with sessions or without. */
  interface Wrapping {
    Mono<?> handle(@Nullable String session, @Nullable Object params, Own own);
  }

  private RequestHandlersHook() {}

  /** The tool hook. It lies outside the SDK's check of a call against the tool's schema. */
  public record Calls(AdapterServices services) implements Hook {

    @Override
    public void enter(HookedCall hooked) throws ReflectiveOperationException {
      Object transport = hooked.field("mcpTransportProvider");
      boolean isStdio = transport.getClass().getSimpleName().startsWith("Stdio");
      OwnTools tools = OwnTools.of(services, hooked);
      McpJsonMapper mapper = tools.mapper();
      var adapter = new McpServerAdapter(services, mapper, CallToolResult.class, tools.server());
      SessionEndHook.BY_SERVER.put(hooked.self(), adapter.sessions);
      List<?> served = (List<?>) hooked.field("tools");
      wrap(
          hooked,
          (session, params, own) -> {
            CallToolRequest given = mapper.convertValue(params, CallToolRequest.class);
            if (tools.areJudged()) {
              served.stream()
                  .map(Calls::definition)
                  .filter(tool -> tool.name().equals(given.name()))
                  .findFirst()
                  .ifPresent(tools::note);
            }
            var request = adapter.read(session, given.name(), given.arguments(), name -> null);
            // One thread takes all of a stdio server's messages, so no call may wait on it.
            boolean leaves =
                isStdio
                    && !services.gate().approvalWait().isZero()
                    && !services.capture().isOurTool(String.valueOf(given.name()));
            var entry = CancellationHook.add(request.caller(), params);
            return request
                .enter(ServletRequestHook.client(session != null).and(entry::isWanted), leaves)
                .doFinally(signal -> entry.close())
                .flatMap(handling -> handle(request, handling, params, own))
                .doOnCancel(request::cancel);
          });
    }

    private static Tool definition(Object served) {
      return served instanceof McpServerFeatures.AsyncToolSpecification withSessions
          ? withSessions.tool()
          : ((McpStatelessServerFeatures.AsyncToolSpecification) served).tool();
    }

    private static Mono<Object> handle(
        McpServerAdapter.Request request, Handling handling, @Nullable Object params, Own own) {
      return handling instanceof Handling.Run run
          ? request
              .start(run, () -> own.apply(request.onward(run, params)))
              .flatMap(result -> request.finish(run, result))
          : Mono.just(request.result((Handling.Answer) handling));
    }
  }

  /** Notes the tools, and asks for deliberation. */
  public record Lists(AdapterServices services) implements Hook {

    @Override
    public void enter(HookedCall hooked) throws ReflectiveOperationException {
      OwnTools tools = OwnTools.of(services, hooked);
      wrap(
          hooked,
          (session, params, own) -> own.apply(params).map(page -> tools.listed(page, params)));
    }
  }

  /** All that can fail is done now: a fault on the way out would leave the handler unwrapped. */
  private static void wrap(HookedCall hooked, Wrapping wrapping) {
    Wrapped wrapped = new Wrapped(wrapping);
    hooked.onReturn(
        own -> {
          wrapped.own = own;
          return wrapped;
        });
  }

  private static final class Wrapped
      implements McpRequestHandler<Object>, McpStatelessRequestHandler<Object> {
    private final Wrapping wrapping;
    private volatile @Nullable Object own;

    Wrapped(Wrapping wrapping) {
      this.wrapping = wrapping;
    }

    @Override
    public Mono<Object> handle(McpAsyncServerExchange exchange, Object params) {
      var handler = (McpRequestHandler<?>) Objects.requireNonNull(own);
      return Mono.defer(
          () ->
              wrapping.handle(
                  exchange.sessionId(), params, given -> handler.handle(exchange, given)));
    }

    @Override
    public Mono<Object> handle(McpTransportContext context, Object params) {
      var handler = (McpStatelessRequestHandler<?>) Objects.requireNonNull(own);
      return Mono.defer(
          () -> wrapping.handle(null, params, given -> handler.handle(context, given)));
    }
  }
}
