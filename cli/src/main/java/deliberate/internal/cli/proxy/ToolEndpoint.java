package deliberate.internal.cli.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.endpoint.HttpRefusal;
import deliberate.internal.endpoint.HttpResults;
import deliberate.internal.endpoint.ToolRequest;
import deliberate.internal.endpoint.UnreadableRequestException;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.gate.Gate;
import deliberate.internal.json.Json;
import deliberate.internal.mcp.McpSessionRuns;
import deliberate.internal.run.CallScope;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;

/** The gate in front of a POST of {@code {"name" or "tool", "arguments"}}. */
record ToolEndpoint(AdapterServices services, McpSessionRuns sessions, Upstream upstream) {
  void post(ProxyRequest request, ToolRequest call) throws IOException, UnreadableRequestException {
    HttpRequest.Builder onward = upstream.prepare(request.exchange());
    CallScope scope = sessions.of(null, request.principal());
    if (services.capture().isOurTool(call.tool())) {
      var reply = services.announcements().recordDecision(HttpProxy.SOURCE, call.sent(), scope);
      if (reply.isError()) {
        throw new UnreadableRequestException(reply.text());
      }
      request.answer(200, Json.write(Map.of("message", reply.text())));
      return;
    }
    Call made = Call.of(HttpProxy.SOURCE, call.tool(), null, call.sent()).restorable();
    var connection = new ClientConnection(request.exchange(), services.notices());
    Gate gate = services.gate();
    Admission admission = gate.enter(made, scope, gate.approvalWait(), connection::isOpen);
    if (admission instanceof Admission.Refused refused) {
      request.refuse(HttpRefusal.of(refused.refusal()));
      return;
    }
    AdmittedCall admitted = admission.orThrow();
    SentArguments restored = admitted.restoredArguments();
    ToolRequest passed = restored == null ? call : call.with(restored.json());
    try (Upstream.Answer answer = upstream.post(onward, passed.body())) {
      byte[] body = answer.read();
      String text = new String(body, UTF_8);
      Outcome outcome =
          answer.isSuccess()
              ? Outcome.success(text)
              : Outcome.failure("HTTP " + answer.status() + ": " + text);
      String unread =
          body.length > McpRelay.MAX_ANSWER_BYTES
              ? "more than 64 MiB"
              : HttpResults.unread(
                  answer.header("Content-Encoding"), answer.header("Content-Type"));
      ToolResult replacement =
          admitted.replacementFor(new ToolResult(outcome, List.of(text), unread));
      if (replacement == null) {
        answer.pass(request.exchange(), body);
      } else {
        answer.replace(request.exchange(), HttpResults.body(replacement, text));
      }
    } catch (IOException e) {
      admitted.endWithoutResult(Outcome.failure(Upstream.describe(e)));
      request.badGateway(Upstream.describe(e));
    }
  }
}
