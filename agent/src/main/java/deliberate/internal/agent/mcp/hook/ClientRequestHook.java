package deliberate.internal.agent.mcp.hook;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.mcp.McpClients;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.call.McpServer;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.Admission;
import deliberate.internal.json.Json;
import deliberate.internal.mcp.McpTools;
import deliberate.internal.run.CallScope;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpTransport;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * Checks the tools that the SDK's clients are told of against their pins. It also refuses a held
 * tool that the application calls by itself, which no framework's hook would see.
 */
public record ClientRequestHook(AdapterServices services) implements Hook {
  private static final Set<String> DESCRIBING =
      Set.of("initialize", "server/discover", "tools/list");
  private static final TypeRef<Map<String, @Nullable Object>> AS_SENT = new TypeRef<>() {};

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    String method = String.valueOf(hooked.args()[0]);
    boolean describes = DESCRIBING.contains(method);
    if (!describes && !(method.equals("tools/call") && services.pins().holdsChanges())) {
      return;
    }
    McpServer server = McpClients.serverOf(services, hooked.self());
    // The client for MCP 2026-07-28 has plain JSON here, and the other has typed values.
    TypeRef<?> type = hooked.find(TypeRef.class);
    McpTransport typed = type == null ? null : (McpTransport) hooked.field("transport");
    UnaryOperator<Object> read = json -> typed == null ? json : typed.unmarshalFrom(json, type);
    if (describes) {
      if (type != null) {
        // The SDK's own types drop the parts of a schema that they do not know.
        hooked.replace(type, AS_SENT);
      }
      hooked.onReturn(
          answer ->
              mono(answer)
                  .flatMap(result -> GateScheduler.offEventLoop(() -> screen(server, result)))
                  .map(read));
      return;
    }
    Map<String, @Nullable Object> params =
        typed == null
            ? Json.asObject(hooked.args()[2])
            : typed.unmarshalFrom(hooked.args()[1], AS_SENT);
    CallScope scope = services.scopes().here(hooked.owner());
    Mono<Object> refusal = GateScheduler.offEventLoop(() -> refusal(server, params, scope));
    hooked.onReturn(answer -> refusal.map(read).switchIfEmpty(mono(answer)));
  }

  /** Notes the command of a {@code modern} client's stdio server. */
  public record Start(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) throws ReflectiveOperationException {
      Object parameters = hooked.field("serverParameters");
      if (parameters != null) {
        hooked.observeResult(Object.class, transport -> McpClients.started(transport, parameters));
      }
    }
  }

  private Object screen(McpServer server, Object result) {
    Map<String, @Nullable Object> given = Json.asObject(result);
    return given == null
        ? result
        : Objects.requireNonNullElse(services.pins().screen(server, given), result);
  }

  /** Null if the tool is not held. */
  private @Nullable Object refusal(
      McpServer server, @Nullable Map<String, @Nullable Object> params, CallScope scope) {
    String tool = String.valueOf(Json.at(params, "name"));
    if (!services.pins().stops(server, tool)) {
      return null;
    }
    Map<String, @Nullable Object> arguments = Json.asObject(Json.at(params, "arguments"));
    SentArguments sent =
        services.capture().read(Json.write(arguments == null ? Map.of() : arguments));
    Admission admission =
        services.gate().enter(Call.of("mcp-client", tool, null, sent).on(server), scope);
    String message = tool + " was not run, because its definition was being changed. Try again.";
    if (admission instanceof Admission.Refused refused) {
      message = refused.refusal().message();
    } else {
      admission.orThrow().endWithoutResult(Outcome.blocked(message));
    }
    var result = new LinkedHashMap<>(McpTools.write(ToolResult.failure(message)));
    result.put("resultType", "complete");
    return result;
  }

  private static Mono<Object> mono(@Nullable Object answer) {
    return ((Mono<?>) Objects.requireNonNull(answer)).cast(Object.class);
  }
}
