package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.call.Call;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.AnnouncedCalls.Reply;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.service.tool.ToolExecutionResult;

/**
 * Where a call with no executor ends up. It answers {@code record_decision}, and records any other.
 */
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
    services
        .announcements()
        .missing(
            Call.of(ServiceInvocation.SOURCE, String.valueOf(request.name()), request.id(), sent),
            service == null
                ? ServiceInvocation.scope(services, request, null)
                : service.invocation.scope());
  }

  /** Takes the decision where a streamed call may start before the response is whole. */
  public record Early(AdapterServices services) implements Hook {

    @Override
    public void enter(HookedCall hooked) throws ReflectiveOperationException {
      if (!services.capture().isOurTool(Capture.TOOL)) {
        return;
      }
      CompleteToolCall streamed = hooked.find(CompleteToolCall.class);
      ServiceInvocation service =
          ServiceInvocation.of(
              streamed == null
                  ? hooked.find(InvocationContext.class)
                  : (InvocationContext)
                      PrivateMembers.field(hooked.owner(), "invocationContext").get(hooked.self()));
      if (service != null) {
        service.takeDecision(
            services,
            streamed == null
                ? hooked.get(ToolExecutionRequest.class)
                : streamed.toolExecutionRequest(),
            true);
      }
    }
  }
}
