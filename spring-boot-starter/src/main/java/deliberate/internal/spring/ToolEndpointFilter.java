package deliberate.internal.spring;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.CallRefusedException;
import deliberate.api.Deliberate;
import deliberate.api.Outcome;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.capture.Capture;
import deliberate.internal.config.CaptureConfig;
import deliberate.internal.endpoint.HttpRefusal;
import deliberate.internal.endpoint.ToolRequest;
import deliberate.internal.endpoint.UnambiguousJson;
import deliberate.internal.endpoint.UnreadableRequestException;
import deliberate.internal.link.EngineLink;
import deliberate.internal.link.OpenCall;
import deliberate.internal.tool.ToolNames;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.Set;

/**
 * Gates POSTs of {@code {"name" or "tool", "arguments"}}, each as a run. It reaches the engine as
 * the API does, so that it is the agent's if there is one.
 */
final class ToolEndpointFilter implements Filter {
  private static final String JUDGED = ToolEndpointFilter.class.getName();
  private static final Set<String> READS = Set.of("GET", "HEAD", "OPTIONS");

  /** The engine is given a deliberation, and knows what to make of it; the endpoint is not. */
  private static final Capture KEEPING = capture(CaptureConfig.Mode.PASSIVE);

  private static final Capture STRIPPING = capture(CaptureConfig.Mode.BEST_EFFORT);

  @Override
  public void doFilter(ServletRequest anyRequest, ServletResponse anyResponse, FilterChain chain)
      throws IOException, ServletException {
    var request = (HttpServletRequest) anyRequest;
    var response = (HttpServletResponse) anyResponse;
    boolean isAsync = request.getDispatcherType() == DispatcherType.ASYNC;
    if (isAsync && request.getAttribute(JUDGED) instanceof EndpointExchange exchange) {
      exchange.dispatch(request, response, chain);
      return;
    }
    if (isAsync || request.getAttribute(JUDGED) != null) {
      chain.doFilter(request, response);
      return;
    }
    try {
      if (request.getQueryString() != null) {
        throw new UnreadableRequestException("it has a query, which no rule would see");
      }
      ToolRequest.checkHeaders(name -> Collections.list(request.getHeaders(name)));
      byte[] body = request.getInputStream().readNBytes(UnambiguousJson.MAX_REQUEST_BYTES + 1);
      if (request.getMethod().equals("POST")) {
        gate(body, request, response, chain);
      } else if (READS.contains(request.getMethod()) && body.length == 0) {
        chain.doFilter(request, response);
      } else {
        response.setHeader("Allow", "POST");
        send(HttpRefusal.of(405, "method_not_allowed", "A tool call is a POST"), response);
      }
    } catch (UnreadableRequestException e) {
      send(HttpRefusal.of(e), response);
    }
  }

  private static void gate(
      byte[] body, HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws UnreadableRequestException, IOException, ServletException {
    ToolRequest asked = ToolRequest.read(body, KEEPING);
    String arguments = asked.sent().json();
    byte[] clean =
        arguments.contains(Capture.PROPERTY) ? ToolRequest.read(body, STRIPPING).body() : body;
    try (Run run = Deliberate.startRun("POST " + request.getRequestURI())) {
      OpenCall call;
      try {
        call = EngineLink.engine().open(ToolCall.of(asked.tool(), arguments));
      } catch (CallRefusedException refused) {
        run.end(Outcome.blocked(refused.getMessage()));
        send(HttpRefusal.of(refused.refusal()), response);
        return;
      }
      var exchange = new EndpointExchange(call, response);
      String restored = call.restoredArguments();
      request.setAttribute(JUDGED, exchange);
      try {
        exchange.serve(
            new JudgedRequest(request, restored == null ? clean : asked.with(restored).body()),
            chain);
      } finally {
        run.end(exchange.outcome());
      }
    }
  }

  private static void send(HttpRefusal refusal, HttpServletResponse response) throws IOException {
    byte[] body = refusal.body().getBytes(UTF_8);
    response.setStatus(refusal.status());
    response.setContentType("application/json");
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setContentLength(body.length);
    response.getOutputStream().write(body);
  }

  private static Capture capture(CaptureConfig.Mode mode) {
    return new Capture(new CaptureConfig(mode, CaptureConfig.Style.INLINE, ToolNames.ALL));
  }
}
