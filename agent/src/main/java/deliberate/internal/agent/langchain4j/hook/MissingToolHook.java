package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.engine.Engine;
import deliberate.internal.gate.AnnouncedCalls.Reply;
import deliberate.internal.gate.Call;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.service.tool.ToolExecutionResult;

/**
 * Where a call with no executor ends up. It answers {@code record_decision}, and records any other.
 */
public final class MissingToolHook implements Hook {
  private final Engine engine;

  public MissingToolHook(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(HookedCall join) {
    ToolExecutionRequest request = join.get(ToolExecutionRequest.class);
    Reply reply = ServiceInvocation.REPLIES.get(request);
    if (reply != null) {
      join.skip(
          ToolExecutionResult.builder().isError(reply.isError()).resultText(reply.text()).build());
      return;
    }
    ServiceInvocation dialogue = ServiceInvocation.BY_CALL.get(request);
    SentArguments sent = engine.capture().read(request.arguments());
    engine
        .announcements()
        .missing(
            Call.of(ServiceInvocation.SOURCE, String.valueOf(request.name()), request.id(), sent),
            dialogue == null
                ? ServiceInvocation.scope(engine, request, null)
                : dialogue.invocation.scope());
  }

  /** Takes the decision where a streamed call may start before the response is whole. */
  public static final class Early implements Hook {
    private final Engine engine;

    public Early(Engine engine) {
      this.engine = engine;
    }

    @Override
    public void enter(HookedCall join) throws ReflectiveOperationException {
      if (!engine.capture().isOurTool(Capture.TOOL)) {
        return;
      }
      CompleteToolCall streamed = join.find(CompleteToolCall.class);
      ServiceInvocation dialogue =
          ServiceInvocation.of(
              streamed == null
                  ? join.find(InvocationContext.class)
                  : (InvocationContext)
                      PrivateMembers.field(join.owner(), "invocationContext").get(join.self()));
      if (dialogue != null) {
        dialogue.takeDecision(
            engine,
            streamed == null
                ? join.get(ToolExecutionRequest.class)
                : streamed.toolExecutionRequest(),
            true);
      }
    }
  }
}
