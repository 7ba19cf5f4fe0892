package deliberate.internal.cli.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.endpoint.HttpRefusal;
import deliberate.internal.endpoint.ToolRequest;
import deliberate.internal.endpoint.UnreadableRequestException;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.gate.AnnouncedCalls;
import deliberate.internal.gate.Call;
import deliberate.internal.json.Json;
import deliberate.internal.mcp.McpSessionRuns;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.run.CallScope;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.util.Map;

/** The gate in front of a POST of {@code {"name" or "tool", "arguments"}}. */
record ToolEndpoint(AdapterServices services, McpSessionRuns sessions, Upstream upstream) {
  void post(ProxyRequest request, ToolRequest call) throws IOException, UnreadableRequestException {
    HttpRequest.Builder onward = upstream.prepare(request.exchange());
    CallScope scope = sessions.of(null, request.principal());
    if (services.capture().isOurTool(call.tool())) {
      AnnouncedCalls.Reply reply =
          services.announcements().recordDecision(HttpProxy.SOURCE, call.sent(), scope);
      if (reply.isError()) {
        throw new UnreadableRequestException(reply.text());
      }
      request.answer(200, Json.write(Map.of("message", reply.text())));
      return;
    }
    Admission admission =
        services.gate().enter(Call.of(HttpProxy.SOURCE, call.tool(), null, call.sent()), scope);
    if (admission instanceof Admission.Refused refused) {
      request.refuse(HttpRefusal.of(refused.refusal()));
      return;
    }
    AdmittedCall passage = (AdmittedCall) admission;
    try (Upstream.Answer answer = upstream.post(onward, call.body())) {
      byte[] body = answer.read();
      String text = new String(body, UTF_8);
      passage.settle(
          answer.isSuccess()
              ? Outcome.success(text)
              : Outcome.failure("HTTP " + answer.status() + ": " + text));
      services.memory().remember(scope, new ConversationEvent.Returned(call.tool(), text));
      answer.pass(request.exchange(), body);
    } catch (IOException e) {
      passage.settle(Outcome.failure(Upstream.describe(e)));
      request.badGateway(Upstream.describe(e));
    }
  }
}
