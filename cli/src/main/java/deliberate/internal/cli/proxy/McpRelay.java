package deliberate.internal.cli.proxy;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.endpoint.UnambiguousJson;
import deliberate.internal.endpoint.UnreadableRequestException;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonMembers;
import deliberate.internal.mcp.McpTools;
import deliberate.internal.mcp.McpTools.Handling;
import deliberate.internal.run.CallScope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * MCP between clients and a server, whatever carries it: gates calls, and matches answers to the
 * calls and lists that are open. A <i>channel</i> is any value within which ids are unique.
 */
final class McpRelay {
  /** A server's longer message is passed on unread. */
  static final int MAX_ANSWER_BYTES = 64 << 20;

  private static final int MAX_OPEN = 10_000;

  /** What to do with a client's message. */
  sealed interface Route {
    record ToServer(String text) implements Route {}

    record ToClient(String text) implements Route {}

    /** It was cancelled while it was held, and a cancelled request gets no answer. */
    record Dropped() implements Route {}
  }

  private record Key(Object channel, String id) {}

  private sealed interface Open {}

  private record Listing(boolean isFirstPage) implements Open {}

  private record AtGate() implements Open {}

  private record Running(AdmittedCall call) implements Open {}

  private final AdapterServices services;
  private final String source;
  private final McpTools tools;
  private final Map<Key, Open> open = new LinkedHashMap<>();

  McpRelay(AdapterServices services, String source) {
    this.services = services;
    this.source = source;
    this.tools = new McpTools(services);
  }

  /** Blocks while a held call waits, and asks {@code stillWanted} meanwhile. */
  Route fromClient(
      Object channel, ClientMessage message, CallScope scope, BooleanSupplier stillWanted)
      throws UnreadableRequestException {
    if (message.id() != null) {
      Key key = new Key(channel, message.id());
      if (message.tool() != null) {
        begin(key, new AtGate());
        return call(key, message, message.tool(), scope, stillWanted);
      }
      boolean lists = "tools/list".equals(message.method()) && services.capture().asks();
      begin(key, lists ? new Listing(message.params().value("cursor") == null) : null);
    } else if ("notifications/cancelled".equals(message.method())) {
      String id = JsonRpc.id(message.params(), "requestId");
      if (id != null && take(new Key(channel, id)) instanceof Running running) {
        McpTools.cancelled(running.call());
      }
    }
    return new Route.ToServer(message.body().text());
  }

  /**
   * Takes an answer through the gate. Returns what the client gets in its place, or null to pass it
   * on.
   */
  @Nullable String fromServer(Object channel, String text) {
    synchronized (this) {
      if (open.isEmpty()) {
        return null;
      }
    }
    JsonMembers message = JsonMembers.of(text);
    String id = message.has("method") ? null : JsonRpc.id(message, "id");
    Open answered = id == null ? null : take(new Key(channel, id));
    Map<String, @Nullable Object> result =
        answered == null ? null : Json.asObject(message.largeValue("result"));
    if (answered instanceof Listing listing && result != null) {
      return message.with("result", Json.write(tools.offer(result, listing.isFirstPage())));
    }
    if (!(answered instanceof Running running) || id == null) {
      return null;
    }
    ToolResult replacement =
        running.call().replacementFor(result != null ? McpTools.read(result) : readError(message));
    return replacement == null
        ? null
        : JsonRpc.result(id, McpTools.write(replacement))
            + text.substring(text.stripTrailing().length());
  }

  private static ToolResult readError(JsonMembers answer) {
    return answer.inside("error").value("message") instanceof String error
        ? ToolResult.failure(error)
        : new ToolResult(
            Outcome.unknown("The server's answer could not be read"), List.of(answer.text()), null);
  }

  /** Gives up on a request's answer. False if it has had one, or was not followed. */
  boolean abandon(Object channel, @Nullable String id, Outcome outcome) {
    Open taken = id == null ? null : take(new Key(channel, id));
    settle(taken, outcome);
    return taken != null;
  }

  /** Gives up on all of a channel's requests, and returns their ids. */
  List<String> abandonAll(Object channel, Outcome outcome) {
    List<Key> keys;
    synchronized (this) {
      keys = List.copyOf(open.keySet());
    }
    List<String> ids = new ArrayList<>();
    for (Key key : keys) {
      if (key.channel().equals(channel) && abandon(channel, key.id(), outcome)) {
        ids.add(key.id());
      }
    }
    return ids;
  }

  private Route call(
      Key key, ClientMessage message, String tool, CallScope scope, BooleanSupplier stillWanted) {
    JsonMembers params = message.params();
    String arguments = params.raw("arguments");
    SentArguments sent = UnambiguousJson.arguments(arguments, services.capture());
    Call call = Call.of(source, tool, String.valueOf(message.body().value("id")), sent);
    Handling handling = tools.enter(call, scope, () -> stillWanted.getAsBoolean() && isOpen(key));
    if (handling instanceof Handling.Answer answer) {
      return take(key) == null
          ? new Route.Dropped()
          : new Route.ToClient(JsonRpc.result(key.id(), answer.result()));
    }
    AdmittedCall admitted = ((Handling.Run) handling).admitted();
    if (!start(key, admitted)) {
      admitted.endWithoutResult(Outcome.blocked("The call was withdrawn before it was passed on"));
      return new Route.Dropped();
    }
    if (!sent.stripped()) {
      return new Route.ToServer(message.body().text());
    }
    String rest = UnambiguousJson.stripped(Objects.requireNonNull(arguments));
    return new Route.ToServer(message.body().with("params", params.with("arguments", rest)));
  }

  /** With an id in use twice, one request's answer would be recorded as the other's. */
  private void begin(Key key, @Nullable Open request) throws UnreadableRequestException {
    Open oldest;
    synchronized (this) {
      if (open.containsKey(key)) {
        throw new UnreadableRequestException("its id is that of a request which has no answer yet");
      }
      if (request != null) {
        open.put(key, request);
      }
      oldest = open.size() > MAX_OPEN ? open.remove(open.keySet().iterator().next()) : null;
    }
    settle(oldest, Outcome.unknown("No answer had come " + MAX_OPEN + " open requests later"));
  }

  private static void settle(@Nullable Open request, Outcome outcome) {
    if (request instanceof Running running) {
      running.call().endWithoutResult(outcome);
    }
  }

  private synchronized boolean start(Key key, AdmittedCall admitted) {
    return open.replace(key, new AtGate(), new Running(admitted));
  }

  private synchronized boolean isOpen(Key key) {
    return open.containsKey(key);
  }

  private synchronized @Nullable Open take(Key key) {
    return open.remove(key);
  }
}
