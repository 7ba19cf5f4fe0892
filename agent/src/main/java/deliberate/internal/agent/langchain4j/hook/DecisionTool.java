package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.agent.weave.Reflection;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.Sent;
import deliberate.internal.engine.Engine;
import deliberate.internal.gate.Announcements.Reply;
import deliberate.internal.gate.Call;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.service.tool.ToolExecutionResult;

/**
 * Where a call with no executor ends up. It answers {@code record_decision}, and records any other.
 */
public final class DecisionTool implements Hook {
  private final Engine engine;

  public DecisionTool(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(Join join) {
    ToolExecutionRequest request = join.get(ToolExecutionRequest.class);
    Reply reply = Dialogue.REPLIES.get(request);
    if (reply != null) {
      join.skip(
          ToolExecutionResult.builder().isError(reply.isError()).resultText(reply.text()).build());
      return;
    }
    Dialogue dialogue = Dialogue.BY_CALL.get(request);
    Sent sent = engine.capture().read(request.arguments());
    engine
        .announcements()
        .missing(
            Call.of(Dialogue.SOURCE, String.valueOf(request.name()), request.id(), sent),
            dialogue == null ? Dialogue.scope(engine, request, null) : dialogue.invocation.scope());
  }

  /** Takes the decision where a streamed call may start before the response is whole. */
  public static final class Early implements Hook {
    private final Engine engine;

    public Early(Engine engine) {
      this.engine = engine;
    }

    @Override
    public void enter(Join join) throws ReflectiveOperationException {
      if (!engine.capture().isOurTool(Capture.TOOL)) {
        return;
      }
      CompleteToolCall streamed = join.find(CompleteToolCall.class);
      Dialogue dialogue =
          Dialogue.of(
              streamed == null
                  ? join.find(InvocationContext.class)
                  : (InvocationContext)
                      Reflection.field(join.owner(), "invocationContext").get(join.self()));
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
