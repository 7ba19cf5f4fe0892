package deliberate.internal.agent.embabel.hook;

import static deliberate.internal.agent.embabel.hook.EmbabelObjects.SOURCE;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.field;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.find;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.get;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.id;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.is;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.list;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.text;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.adapter.ModelRequest;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.run.CallScope;
import java.util.ArrayList;
import java.util.List;

/** A request to a model, through any {@code LlmMessageSender}: where calls are reconciled. */
public record EmbabelSenderHook(AdapterServices services) implements Hook {
  private static final String WITH_CALLS = "chat.AssistantMessageWithToolCalls";

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    CallScope current = services.scopes().current();
    if (current != null
        && is(hooked.self(), "agent.spi.support.springai.SpringAiLlmMessageSender")
        && find(field(hooked.self(), "chatOptions"), "getModel") instanceof String model) {
      EmbabelLoopHook.asks(current, model);
    }
    CallScope scope = EmbabelLoopHook.scope(services);
    read(hooked.get(List.class)).tell(services, scope, true);
    hooked.closeAtEnd(scope.run().askedCalls().handingOn());
    hooked.observeResult(Object.class, response -> asked(get(response, "getMessage"), scope));
  }

  private static ModelRequest read(List<?> messages) throws ReflectiveOperationException {
    var request = new ModelRequest(SOURCE);
    for (Object message : messages) {
      String content = text(message, "getContent");
      if (is(message, "chat.ToolResultMessage")) {
        request.result(id(message, "getToolCallId"), text(message, "getToolName"), content, false);
      } else if (text(message, "getRole").equals("ASSISTANT")) {
        request.answer();
        for (Object call : calls(message)) {
          request.call(id(call, "getId"), text(call, "getName"), text(call, "getArguments"));
        }
      } else {
        request.system(content);
      }
    }
    return request;
  }

  /** A sender may hand on to another, or to Spring AI, whose hook has then told of the calls. */
  private void asked(Object answer, CallScope scope) throws ReflectiveOperationException {
    List<Object> untold = new ArrayList<>();
    for (Object call : calls(answer)) {
      if (!scope.run().askedCalls().awaits(text(call, "getName"), id(call, "getId"))) {
        untold.add(call);
      }
    }
    for (Object call : untold) {
      services.announcements().asked(text(call, "getName"), id(call, "getId"), scope);
    }
  }

  private static List<?> calls(Object message) throws ReflectiveOperationException {
    return is(message, WITH_CALLS) ? list(message, "getToolCalls") : List.of();
  }
}
