package deliberate.internal.cli.proxy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.config.IdentityConfig;
import deliberate.internal.endpoint.HttpRefusal;
import deliberate.internal.endpoint.ToolRequest;
import deliberate.internal.endpoint.UnambiguousJson;
import deliberate.internal.endpoint.UnreadableRequestException;
import deliberate.internal.json.JsonMembers;
import deliberate.internal.mcp.McpSessionRuns;
import java.io.IOException;
import java.util.regex.Pattern;

/** Sorts requests into tool calls, MCP, and those that go no further. */
final class HttpProxy implements HttpHandler {
  static final String SOURCE = "http-proxy";

  private static final Pattern LOCAL_ORIGIN =
      Pattern.compile("https?://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");

  private final AdapterServices services;
  private final IdentityConfig identity;
  private final ToolEndpoint toolEndpoint;
  private final McpEndpoint mcpEndpoint;
  private final OAuthDiscovery oauth;

  HttpProxy(AdapterServices services, IdentityConfig identity, Upstream upstream) {
    this.identity = identity;
    this.services = services;
    McpSessionRuns sessions = new McpSessionRuns(services.scopes(), "Calls to " + upstream.name());
    toolEndpoint = new ToolEndpoint(services, sessions, upstream);
    oauth = new OAuthDiscovery(upstream, services.notices());
    mcpEndpoint =
        new McpEndpoint(
            services,
            sessions,
            upstream,
            new McpRelay(services, "mcp-http", upstream.address()),
            oauth);
  }

  /** What throws leaves the exchange open, so the client sees a broken answer, not a short one. */
  @Override
  public void handle(HttpExchange exchange) throws IOException {
    ProxyRequest request = new ProxyRequest(exchange, identity);
    try {
      route(request);
    } catch (UnreadableRequestException e) {
      request.refuse(HttpRefusal.of(e));
    }
    exchange.close();
  }

  private void route(ProxyRequest request) throws IOException, UnreadableRequestException {
    HttpExchange exchange = request.exchange();
    byte[] bytes = exchange.getRequestBody().readNBytes(UnambiguousJson.MAX_REQUEST_BYTES + 1);
    // The upstream sees our Host header, so it can no longer tell a DNS rebinding by itself.
    if (!request.headers("Origin").stream().allMatch(LOCAL_ORIGIN.asMatchPredicate())) {
      request.refuse(HttpRefusal.of(403, "origin", "Web pages cannot call tools here"));
      return;
    }
    ToolRequest.checkHeaders(request::headers);
    if (exchange.getRequestURI().getRawQuery() != null) {
      throw new UnreadableRequestException("it has a query, which no rule would see");
    }
    String method = exchange.getRequestMethod();
    if (method.equals("POST")) {
      JsonMembers body = JsonMembers.of(UnambiguousJson.text(bytes));
      if (body.isArray() || body.has("jsonrpc")) {
        mcpEndpoint.post(request, body);
      } else if (body.keys().stream().anyMatch("method"::equalsIgnoreCase)) {
        throw new UnreadableRequestException("it has \"method\" and no \"jsonrpc\"");
      } else {
        toolEndpoint.post(request, ToolRequest.read(body, services.capture()));
      }
    } else if (bytes.length > 0) {
      throw new UnreadableRequestException("only a POST may have a body");
    } else if (OAuthDiscovery.isAskedFor(request)) {
      oauth.serveMetadata(request);
    } else if (method.equals("GET") && McpEndpoint.asksForStream(request)) {
      mcpEndpoint.listen(request);
    } else if (method.equals("DELETE") && McpEndpoint.session(request) != null) {
      mcpEndpoint.endSession(request);
    } else {
      exchange.getResponseHeaders().set("Allow", "POST");
      request.refuse(HttpRefusal.of(405, "method_not_allowed", "POST a tool call, or speak MCP"));
    }
  }
}
