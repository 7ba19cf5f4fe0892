package deliberate.internal.agent.springai.hook;

import static deliberate.internal.agent.springai.hook.SpringAiMessages.givenId;
import static deliberate.internal.agent.springai.hook.SpringAiMessages.result;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.adapter.ModelRequest;
import deliberate.internal.run.CallScope;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatResponse;

/** Tells reconciliation which calls a model asks for, and which results it is then shown. */
final class ModelRounds {
  private ModelRounds() {}

  static void asked(AdapterServices services, @Nullable ChatResponse answer, CallScope scope) {
    for (AssistantMessage.ToolCall call : SpringAiMessages.calls(answer)) {
      services.announcements().asked(String.valueOf(call.name()), givenId(call.id()), scope);
    }
  }

  static void notRun(AdapterServices services, AssistantMessage.ToolCall call, CallScope scope) {
    services.announcements().notRun(String.valueOf(call.name()), givenId(call.id()), scope);
  }

  /**
   * Reconciles the results that follow the model's last answer.
   *
   * @throws deliberate.internal.gate.CoverageException if the model must not be asked
   */
  static void shown(AdapterServices services, List<Message> messages, CallScope scope) {
    var request = new ModelRequest(ChatInvocations.SOURCE);
    for (Message message : lastRound(messages)) {
      if (message instanceof AssistantMessage answer) {
        answer
            .getToolCalls()
            .forEach(call -> request.call(givenId(call.id()), call.name(), call.arguments()));
      } else if (message instanceof ToolResponseMessage results) {
        for (ToolResponseMessage.ToolResponse one : results.getResponses()) {
          request.result(givenId(one.id()), one.name(), result(one.responseData()), false);
        }
      }
    }
    request.tell(services, scope, false);
  }

  static boolean showsNewResults(List<Message> messages) {
    return lastRound(messages).stream().anyMatch(ToolResponseMessage.class::isInstance);
  }

  private static List<Message> lastRound(List<Message> messages) {
    int from = messages.size() - 1;
    while (from > 0 && !(messages.get(from) instanceof AssistantMessage)) {
      from--;
    }
    return messages.subList(Math.max(from, 0), messages.size());
  }
}
