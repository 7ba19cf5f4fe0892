package deliberate.internal.agent.mcp.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.json.Json;
import deliberate.internal.mcp.McpTools;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.server.McpRequestHandler;
import io.modelcontextprotocol.server.McpStatelessRequestHandler;
import io.modelcontextprotocol.spec.McpSchema.ListToolsResult;
import java.util.Map;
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
      McpServerAdapter adapter = new McpServerAdapter(services, mapper(hooked), isStdio);
      SessionEndHook.BY_SERVER.put(hooked.self(), adapter.sessions);
      wrap(hooked, adapter);
    }
  }

  /** Asks for deliberation. */
  public record Lists(AdapterServices services) implements Hook {

    @Override
    public void enter(HookedCall hooked) throws ReflectiveOperationException {
      if (!services.capture().asks()) {
        return;
      }
      McpJsonMapper mapper = mapper(hooked);
      McpTools tools = new McpTools(services);
      wrap(
          hooked,
          (session, params, own) -> {
            boolean isFirst = !(params instanceof Map<?, ?> given && given.get("cursor") != null);
            return own.apply(params)
                .map(page -> tools.offer(json(mapper, page), isFirst))
                .map(page -> mapper.convertValue(page, ListToolsResult.class));
          });
    }
  }

  /** One of the SDK's results, as the client will read it. */
  static Map<String, @Nullable Object> json(McpJsonMapper mapper, Object result) {
    return Objects.requireNonNull(Json.asObject(mapper.convertValue(result, Map.class)));
  }

  private static McpJsonMapper mapper(HookedCall hooked) throws ReflectiveOperationException {
    return (McpJsonMapper) hooked.field("jsonMapper");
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
