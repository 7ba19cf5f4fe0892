package deliberate.internal.agent.adk.hook;

import com.google.adk.agents.InvocationContext;
import com.google.adk.models.LlmRequest;
import com.google.adk.models.LlmResponse;
import com.google.adk.tools.BaseTool;
import com.google.genai.types.FunctionCall;
import com.google.genai.types.Part;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.genai.hook.GeminiContents;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.run.CallScope;
import java.util.Map;

/** A model's answer to an agent, before any of its calls is made. */
public record FlowAnswerHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) {
    LlmResponse answer = hooked.get(LlmResponse.class);
    if (answer.partial().orElse(false)) {
      return;
    }
    InvocationContext context = hooked.get(InvocationContext.class);
    Map<String, BaseTool> tools = hooked.get(LlmRequest.class).tools();
    for (Part part : GeminiContents.parts(answer.content().orElse(null))) {
      part.functionCall()
          .ifPresent(call -> announce(call, tools, AdkInvocation.scope(services, context)));
    }
  }

  /** Decisions are taken here, in the model's order, because ADK may make the calls all at once. */
  private void announce(FunctionCall call, Map<String, BaseTool> tools, CallScope scope) {
    String name = call.name().orElse("");
    String id = GeminiContents.id(call.id());
    Map<String, Object> args = call.args().orElse(Map.of());
    BaseTool tool = tools.get(name);
    if (tool == null) {
      services.announcements().missing(Call.of(AdkInvocation.SOURCE, name, id, sent(args)), scope);
    } else if (tool instanceof RecordDecisionTool ours) {
      ours.willReply(
          args, services.announcements().recordDecision(AdkInvocation.SOURCE, sent(args), scope));
    } else if (AdkAdapter.isGuarded(tool)) {
      services.announcements().asked(name, id, scope);
      if (id != null) {
        scope.run().expectedCalls().reserve(name, id);
      }
    }
  }

  private SentArguments sent(Map<String, Object> args) {
    return GeminiContents.arguments(args, services.capture());
  }
}
