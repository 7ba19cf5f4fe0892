package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.AnnouncedCalls.Reply;
import deliberate.internal.run.CallScope;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.service.tool.ToolExecutionResult;

/** Takes calls that have no executor. It answers {@code record_decision}, and records others. */
public record MissingToolHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) {
    ToolExecutionRequest request = hooked.get(ToolExecutionRequest.class);
    Reply reply = ServiceInvocation.REPLIES.get(request);
    if (reply != null) {
      hooked.skip(
          ToolExecutionResult.builder().isError(reply.isError()).resultText(reply.text()).build());
      return;
    }
    ServiceInvocation service = ServiceInvocation.BY_CALL.get(request);
    SentArguments sent = services.capture().read(request.arguments());
    CallScope scope =
        service == null
            ? ServiceInvocation.scope(services, request, null)
            : service.invocation.scope();
    Call call = ToolRequests.call(ServiceInvocation.SOURCE, request, sent);
    services.announcements().missing(call, scope);
  }

  /** Takes the decision where a streamed call may start before the response is whole. */
  public record Early(AdapterServices services) implements Hook {

    @Override
    public void enter(HookedCall hooked) throws ReflectiveOperationException {
      if (!services.capture().isOurTool(Capture.TOOL)) {
        return;
      }
      CompleteToolCall streamed = hooked.find(CompleteToolCall.class);
      Object context =
          streamed == null
              ? hooked.find(InvocationContext.class)
              : hooked.field("invocationContext");
      ServiceInvocation service = ServiceInvocation.of((InvocationContext) context);
      if (service != null) {
        ToolExecutionRequest request =
            streamed == null
                ? hooked.get(ToolExecutionRequest.class)
                : streamed.toolExecutionRequest();
        service.takeDecision(services, request, true);
      }
    }
  }
}
