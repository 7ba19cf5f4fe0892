package deliberate.internal.cli.proxy;

import deliberate.internal.endpoint.UnambiguousJson;
import deliberate.internal.endpoint.UnreadableRequestException;
import deliberate.internal.json.JsonMembers;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A JSON-RPC message from an MCP client, which no server can take for a tool call unless we do.
 *
 * @param id a request's id, as JSON
 * @param method null for a response or a batch
 * @param tool set if this is a {@code tools/call}
 */
record ClientMessage(
    JsonMembers body, @Nullable String id, @Nullable String method, @Nullable String tool) {
  private static final String CALL = "tools/call";
  private static final Set<String> ENVELOPE = Set.of("jsonrpc", "id", "method", "params");
  private static final Set<String> CALL_PARAMS = Set.of("name", "arguments", "requestState");
  private static final Set<String> TOOL_ENDPOINT_KEYS = Set.of("name", "tool", "arguments");

  static ClientMessage read(JsonMembers body) throws UnreadableRequestException {
    if (!body.isArray() || body.fault() != null) {
      return single(body);
    }
    for (String item : body.values()) {
      if (single(JsonMembers.of(item)).tool() != null) {
        throw new UnreadableRequestException(
            "a batch holds a tools/call; send each call by itself");
      }
    }
    return new ClientMessage(body, null, null, null);
  }

  /** This message, or those of its batch. */
  List<JsonMembers> parts() {
    return body.isArray() ? body.values().stream().map(JsonMembers::of).toList() : List.of(body);
  }

  JsonMembers params() {
    return body.inside("params");
  }

  private static ClientMessage single(JsonMembers body) throws UnreadableRequestException {
    UnambiguousJson.checkObject(body, ENVELOPE);
    for (String key : body.keys()) {
      if (TOOL_ENDPOINT_KEYS.stream().anyMatch(key::equalsIgnoreCase)) {
        throw new UnreadableRequestException(
            "a JSON-RPC message has no \"" + key + "\" of its own");
      }
    }
    if (!body.has("method")) {
      return new ClientMessage(body, null, null, null);
    }
    String method = UnambiguousJson.name(body, "method");
    String id = JsonRpc.id(body, "id");
    if (!method.equalsIgnoreCase(CALL)) {
      return new ClientMessage(body, id, method, null);
    }
    if (!method.equals(CALL)) {
      throw new UnreadableRequestException("the method is spelled " + CALL);
    }
    if (id == null) {
      throw new UnreadableRequestException("a tools/call needs an id that is a string or a number");
    }
    JsonMembers params = body.inside("params");
    UnambiguousJson.checkObject(params, CALL_PARAMS);
    return new ClientMessage(body, id, method, UnambiguousJson.name(params, "name"));
  }
}
