package deliberate.internal.cli.proxy;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.call.McpServer;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.endpoint.UnambiguousJson;
import deliberate.internal.endpoint.UnreadableRequestException;
import deliberate.internal.json.JsonMembers;
import deliberate.internal.mcp.CancellableCalls;
import deliberate.internal.mcp.McpCall;
import deliberate.internal.mcp.McpCaller;
import deliberate.internal.mcp.McpCalls;
import deliberate.internal.mcp.McpCalls.Handling;
import deliberate.internal.mcp.WaitingClient;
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
  /** A server's longer message is passed on unread, or withheld if results are guarded. */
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

  private record Listing(boolean isFirstPage, UnansweredLists.Entry entry) implements Open {}

  private record FetchingResult(String task) implements Open {}

  private record AtGate() implements Open {}

  private record Running(Handling.Run run) implements Open {}

  private final AdapterServices services;
  private final String source;
  private final McpServer server;
  private final ListedTools definitions;
  private final McpCalls calls;
  private final UnansweredLists unanswered = new UnansweredLists();
  private final CallAnswers answers;
  private final CancellableCalls atGate = new CancellableCalls();
  private final Map<Key, Open> open = new LinkedHashMap<>();

  McpRelay(AdapterServices services, String source, McpServer.Address address) {
    this.server = services.pins().server(address);
    this.services = services;
    this.source = source;
    this.definitions = new ListedTools(services, server);
    this.calls = new McpCalls(services);
    this.answers = new CallAnswers(services, calls);
  }

  /** Blocks while a held call waits, and asks {@code stillWanted} meanwhile. */
  Route fromClient(
      Object channel,
      McpCaller caller,
      ClientMessage message,
      CallScope scope,
      BooleanSupplier stillWanted)
      throws UnreadableRequestException {
    if (message.id() != null) {
      Key key = new Key(channel, message.id());
      if (message.tool() != null) {
        begin(key, new AtGate());
        try (var entry = atGate.add(caller, key.id())) {
          if (services.gate().failsClosed()) {
            unanswered.await(channel);
          }
          McpCall request = read(message, message.tool(), caller);
          // Asked first, since it also tells a transport that the call has begun to wait.
          WaitingClient client =
              () -> stillWanted.getAsBoolean() && entry.isWanted() && isOpen(key);
          return route(key, message, calls.enter(request, scope, client));
        }
      }
      begin(key, null);
      if ("tools/list".equals(message.method())) {
        begin(key, new Listing(message.params().value("cursor") == null, unanswered.add(channel)));
      } else if ("tasks/result".equals(message.method())
          && message.params().value("taskId") instanceof String task) {
        begin(key, new FetchingResult(task));
      }
    }
    for (JsonMembers part : message.parts()) {
      if ("notifications/cancelled".equals(part.value("method"))) {
        cancel(channel, caller, JsonRpc.id(part.inside("params"), "requestId"));
      }
    }
    return new Route.ToServer(message.body().text());
  }

  private void cancel(Object channel, McpCaller caller, @Nullable String id) {
    atGate.cancel(caller, id);
    Open cancelled = id == null ? null : take(new Key(channel, id));
    if (cancelled instanceof Running running) {
      running.run().cancelled();
    } else if (cancelled instanceof Listing listing) {
      unanswered.end(listing.entry());
    }
  }

  /** The client means to end its session, so its held calls stop waiting. */
  void stopWaiting(String session) {
    atGate.endSession(session);
  }

  /**
   * Takes an answer through the gate. Returns what the client gets in its place, or null to pass it
   * on.
   */
  @Nullable String fromServer(Object channel, String text) {
    JsonMembers message = JsonMembers.of(text);
    if (message.isArray() && message.fault() == null) {
      return fromBatch(channel, message.values());
    }
    String id = message.has("method") ? null : JsonRpc.id(message, "id");
    Open answered = id == null ? null : take(new Key(channel, id));
    if (answered instanceof Listing listing) {
      String screened = definitions.screen(message, id, listing.isFirstPage());
      unanswered.end(listing.entry());
      return screened;
    }
    String changed;
    if (id != null && answered instanceof Running running) {
      changed = answers.toCall(running.run(), id, message);
    } else if (id != null && answered instanceof FetchingResult fetching) {
      changed = answers.toTask(fetching.task(), id, message);
    } else {
      changed = answers.toOther(id, message);
      if (changed == null) {
        return definitions.screen(message, id, null);
      }
    }
    return changed == null
        ? null
        : changed.stripTrailing() + (text.endsWith("\n") || message.fault() != null ? "\n" : "");
  }

  /**
   * Takes an HTTP body that held no answer to a call, but that its client may show as the error.
   */
  @Nullable String fromBody(Object channel, @Nullable String id, Outcome outcome, String body) {
    Open taken = id == null ? null : take(new Key(channel, id));
    if (!(taken instanceof Running running)) {
      settle(taken, outcome);
      return null;
    }
    ToolResult other =
        running.run().admitted().replacementFor(new ToolResult(outcome, List.of(body), null));
    return other == null ? null : other.text();
  }

  private @Nullable String fromBatch(Object channel, List<String> messages) {
    List<String> passed = new ArrayList<>();
    for (String one : messages) {
      passed.add(
          Objects.requireNonNullElse(one.startsWith("{") ? fromServer(channel, one) : null, one));
    }
    return passed.equals(messages) ? null : "[" + String.join(",", passed) + "]\n";
  }

  /** Gives up on a request's answer. False if it has had one, or was not followed. */
  boolean abandon(Object channel, @Nullable String id, Outcome outcome) {
    Open taken = id == null ? null : take(new Key(channel, id));
    settle(taken, outcome);
    return taken != null;
  }

  /** Gives up on all of a session's requests, and returns the ids of those with no answer. */
  List<String> endSession(String channel, Outcome outcome) {
    calls.endSession(channel);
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

  private McpCall read(ClientMessage message, String tool, McpCaller caller) {
    JsonMembers params = message.params();
    String arguments = params.raw("arguments");
    SentArguments sent = UnambiguousJson.arguments(arguments, services.capture());
    Call call =
        Call.of(source, tool, String.valueOf(message.body().value("id")), sent)
            .on(server)
            .restorable();
    return McpCall.of(
        call, caller, Objects.requireNonNullElse(arguments, ""), name -> parameter(params, name));
  }

  /** A value that we cannot read is still there for the server. */
  private static @Nullable Object parameter(JsonMembers params, String name) {
    String raw = params.raw(name);
    return raw == null || raw.equals("null")
        ? null
        : Objects.requireNonNullElse(params.largeValue(name), raw);
  }

  private Route route(Key key, ClientMessage message, Handling handling) {
    if (!(handling instanceof Handling.Run run)) {
      String answer =
          handling instanceof Handling.Invalid invalid
              ? JsonRpc.error(key.id(), McpCalls.INVALID_PARAMS, invalid.message())
              : JsonRpc.result(key.id(), ((Handling.Answer) handling).result());
      return take(key) == null ? new Route.Dropped() : new Route.ToClient(answer);
    }
    if (!start(key, run)) {
      run.admitted()
          .endWithoutResult(Outcome.blocked("The call was withdrawn before it was passed on"));
      return new Route.Dropped();
    }
    SentArguments restored = run.admitted().restoredArguments();
    if (restored == null && !run.request().call().sent().stripped()) {
      return new Route.ToServer(message.body().text());
    }
    JsonMembers params = message.params();
    String rest =
        restored != null
            ? restored.json()
            : UnambiguousJson.stripped(Objects.requireNonNull(params.raw("arguments")));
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

  private void settle(@Nullable Open request, Outcome outcome) {
    if (request instanceof Running running) {
      running.run().admitted().endWithoutResult(outcome);
    } else if (request instanceof Listing listing) {
      unanswered.end(listing.entry());
    }
  }

  private synchronized boolean start(Key key, Handling.Run run) {
    return open.replace(key, new AtGate(), new Running(run));
  }

  private synchronized boolean isOpen(Key key) {
    return open.containsKey(key);
  }

  private synchronized @Nullable Open take(Key key) {
    return open.remove(key);
  }
}
