package deliberate.internal.agent.koog.hook;

import ai.koog.agents.core.tools.ToolDescriptor;
import ai.koog.prompt.Prompt;
import ai.koog.prompt.llm.LLModel;
import ai.koog.prompt.message.Message;
import ai.koog.prompt.message.MessagePart;
import ai.koog.prompt.streaming.StreamFrame;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.adapter.ModelRequest;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.run.CallScope;
import java.util.ArrayList;
import java.util.List;
import kotlin.coroutines.Continuation;
import kotlinx.coroutines.flow.Flow;

/** A request to a model: an agent's, or that of a hand-written loop which asks a client itself. */
public record KoogModelHook(AdapterServices services) implements Hook {

  /** Koog hands the list of tools down unchanged, so this tells a client's hook to stand aside. */
  private static final class SeenTools extends ArrayList<ToolDescriptor> {
    SeenTools(List<ToolDescriptor> tools) {
      super(tools);
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    List<ToolDescriptor> tools = hooked.find(List.class);
    // They are null when Kotlin enters the function again after a suspension.
    if (tools == null || tools instanceof SeenTools) {
      return;
    }
    // A loop of the application's may have Koog's clients and none of its agents.
    boolean ofAgent = hooked.owner().getName().startsWith("ai.koog.agents.");
    KoogScope from =
        KoogScope.of(services.scopes(), hooked).orThatOf(ofAgent ? hooked.field("context") : null);
    KoogSession session = from.session();
    String model = hooked.get(LLModel.class).getId();
    if (ofAgent && session != null) {
      session.modelAsked(from.scope(), model);
    }
    CallScope scope =
        request(hooked.get(Prompt.class), session == null)
            .tell(services, from.scope().withModel(model), !tools.isEmpty());
    hooked.replace(tools, new SeenTools(KoogToolSchemas.ask(services.capture(), tools, ofAgent)));

    var answer = new KoogAnswer(services, scope, ofAgent ? session : null, tools);
    if (hooked.find(Continuation.class) == null) {
      hooked.onReturn(
          frames -> frames == null ? null : answer.streamed((Flow<StreamFrame>) frames));
    } else {
      Suspensions.onResult(hooked, answer::whole);
    }
  }

  /** In an agent, {@link KoogAgentHook} has said which words are the user's. */
  private static ModelRequest request(Prompt prompt, boolean withTexts) {
    ModelRequest request = new ModelRequest(KoogAdapter.SOURCE);
    for (Message message : prompt.getMessages()) {
      if (message instanceof Message.Assistant) {
        request.answer();
      } else if (withTexts && message instanceof Message.User) {
        request.user(message.textContent());
      } else if (withTexts) {
        request.system(message.textContent());
      }
      for (MessagePart part : message.getParts()) {
        if (part instanceof MessagePart.Tool.Call call) {
          request.call(call.getId(), call.getTool(), call.getArgs());
        } else if (part instanceof MessagePart.Tool.Result result) {
          request.result(result.getId(), result.getTool(), result.getOutput(), result.isError());
        }
      }
    }
    return request;
  }
}
