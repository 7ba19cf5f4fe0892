package deliberate.internal.cli.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.cli.proxy.McpRelay.Route;
import deliberate.internal.endpoint.UnreadableRequestException;
import deliberate.internal.json.JsonMembers;
import deliberate.internal.mcp.McpCaller;
import deliberate.internal.mcp.McpSessionRuns;
import deliberate.internal.run.CallScope;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.util.Base64;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The gate in front of MCP's streamable HTTP transport. */
record McpEndpoint(
    AdapterServices services,
    McpSessionRuns sessions,
    Upstream upstream,
    McpRelay relay,
    OAuthDiscovery oauth) {

  static @Nullable String session(ProxyRequest request) throws UnreadableRequestException {
    return request.header("Mcp-Session-Id");
  }

  static boolean asksForStream(ProxyRequest request) {
    return request.headers("Accept").stream()
        .anyMatch(types -> types.toLowerCase(Locale.ROOT).contains("text/event-stream"));
  }

  void post(ProxyRequest request, JsonMembers body) throws IOException, UnreadableRequestException {
    HttpRequest.Builder onward = upstream.prepare(request.exchange());
    String session = session(request);
    CallScope scope = sessions.of(session, request.principal());
    McpCaller caller = McpCaller.of(session, request.principal(), request.header("Authorization"));
    // Outside a session every client counts from 1, and an answer comes on its own request.
    Object channel = session == null ? new Object() : session;
    ClientMessage message;
    Route route;
    try {
      message = ClientMessage.read(body);
      for (JsonMembers part : message.parts()) {
        checkIsMcp(part.value("method"));
      }
      String differing = differingHeader(request, message);
      if (differing != null) {
        request.answer(400, JsonRpc.headerMismatch(message.id(), differing));
        return;
      }
      var connection = new ClientConnection(request.exchange(), services.notices());
      route = relay.fromClient(channel, caller, message, scope, connection::isOpen);
    } catch (UnreadableRequestException e) {
      request.answer(400, JsonRpc.rejection(body, e));
      return;
    }
    if (route instanceof Route.ToServer passed) {
      try (Upstream.Answer answer = upstream.post(onward, passed.text().getBytes(UTF_8))) {
        pass(request, answer, channel, message.id());
      } catch (IOException e) {
        relay.abandon(channel, message.id(), Outcome.failure(Upstream.describe(e)));
        request.badGateway(Upstream.describe(e));
      }
    } else if (route instanceof Route.ToClient own) {
      request.answer(200, own.text());
    } else {
      request.answer(202, "");
    }
  }

  /** The server's own stream, which also carries the answers of a stream that is resumed. */
  void listen(ProxyRequest request) throws IOException, UnreadableRequestException {
    String session = session(request);
    try (Upstream.Answer answer = upstream.send(upstream.prepare(request.exchange()).GET())) {
      pass(request, answer, session == null ? new Object() : session, null);
    } catch (IOException e) {
      request.badGateway(Upstream.describe(e));
    }
  }

  void endSession(ProxyRequest request) throws IOException, UnreadableRequestException {
    String session = session(request);
    if (session != null) {
      // The client is leaving, even if the upstream does not let clients end sessions.
      relay.stopWaiting(session);
    }
    try (Upstream.Answer answer = upstream.send(upstream.prepare(request.exchange()).DELETE())) {
      oauth.redirectChallenge(request, answer);
      if (answer.isSuccess() && session != null) {
        relay.endSession(session, Outcome.unknown("The session was closed before the answer came"));
        sessions.end(session);
      }
      answer.pass(request.exchange(), answer.read());
    } catch (IOException e) {
      request.badGateway(Upstream.describe(e));
    }
  }

  private void pass(
      ProxyRequest request, Upstream.Answer answer, Object channel, @Nullable String id)
      throws IOException {
    oauth.redirectChallenge(request, answer);
    if (answer.isEventStream()) {
      passEvents(request, answer, channel, id);
      return;
    }
    Function<String, @Nullable String> reader = text -> relay.fromServer(channel, text);
    Outcome unanswered = Outcome.failure("HTTP " + answer.status() + ", with no MCP answer");
    if (answer.isJsonStream()) {
      new JsonStream(answer.begin(request.exchange(), 0), reader).copy(answer.response().body());
      relay.abandon(channel, id, unanswered);
    } else {
      byte[] body = answer.read();
      String text = new String(body, UTF_8);
      String changed = reader.apply(text);
      String instead = relay.fromBody(channel, id, unanswered, changed == null ? text : changed);
      if (instead == null && changed == null) {
        answer.pass(request.exchange(), body);
      } else {
        answer.replace(request.exchange(), Objects.requireNonNullElse(instead, changed));
      }
    }
  }

  private void passEvents(
      ProxyRequest request, Upstream.Answer answer, Object channel, @Nullable String id)
      throws IOException {
    EventStream events = new EventStream(answer, request.exchange());
    Outcome unanswered;
    try {
      events.copy(data -> relay.fromServer(channel, data));
      if (events.hasIds() && channel instanceof String) {
        // The client may resume the stream, and get the answer there.
        return;
      }
      unanswered =
          events.clientLeft()
              ? Outcome.unknown("The client left before the answer came; the tool may have run")
              : Outcome.failure("The upstream ended its stream with no answer, and may have acted");
    } catch (EventStream.OlderTransportException e) {
      services.notices().warnOnce("older transport", "a stream was ended: " + e.getMessage());
      unanswered = Outcome.failure(Upstream.describe(e));
    } catch (IOException e) {
      unanswered = Outcome.failure(Upstream.describe(e));
    }
    if (id != null && relay.abandon(channel, id, unanswered)) {
      events.send(JsonRpc.failure(id, String.valueOf(unanswered.summary())));
    }
  }

  /** The upstream may be a plain JSON-RPC server, on which any method is a tool. */
  private static void checkIsMcp(@Nullable Object method) throws UnreadableRequestException {
    if (method instanceof String name
        && !name.contains("/")
        && !name.equals("initialize")
        && !name.equals("ping")) {
      throw new UnreadableRequestException(
          "its method is none of MCP's, so no rule would see it; send a tools/call");
    }
  }

  /** Since the 2026-07-28 revision headers repeat the body, and a gateway may route by them. */
  private static @Nullable String differingHeader(ProxyRequest request, ClientMessage message)
      throws UnreadableRequestException {
    if (differs(request, "Mcp-Method", message.method())) {
      return "Mcp-Method";
    }
    return message.tool() != null && differs(request, "Mcp-Name", message.tool())
        ? "Mcp-Name"
        : null;
  }

  private static boolean differs(ProxyRequest request, String header, @Nullable String inBody)
      throws UnreadableRequestException {
    String stated = request.header(header);
    String encoded =
        inBody == null
            ? null
            : "=?base64?" + Base64.getEncoder().encodeToString(inBody.getBytes(UTF_8)) + "?=";
    return stated != null && !stated.equals(inBody) && !stated.equals(encoded);
  }
}
