package deliberate.internal.agent.springai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.run.CallScope;
import java.lang.reflect.Field;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.BaseChatMemoryAdvisor;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;

/** A {@code ChatClient} call is one invocation, from before its first advisor. */
public record ChatClientHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    Prompt prompt = hooked.get(ChatClientRequest.class).prompt();
    var end = ChatInvocations.around(hooked, services, prompt, known(hooked));
    hooked.observeResult(ChatClientResponse.class, response -> end.accept(response.chatResponse()));
  }

  private static UnaryOperator<CallScope> known(HookedCall hooked)
      throws ReflectiveOperationException {
    ChatClientRequest request = hooked.get(ChatClientRequest.class);
    String task = SpringAiMessages.latestFromUser(request.prompt());
    String conversation = AdvisedRequestHook.memoryId(request, builtInMemoryId(hooked));
    return scope -> scope.withTask(task).withConversation(conversation);
  }

  /** In 1.1 a memory advisor may be built for one conversation. */
  private static @Nullable Object builtInMemoryId(HookedCall hooked)
      throws ReflectiveOperationException {
    var chain = (BaseAdvisorChain) hooked.field("advisorChain");
    for (Object advisor : chain.getCallAdvisors()) {
      if (advisor instanceof BaseChatMemoryAdvisor) {
        for (Field field : advisor.getClass().getDeclaredFields()) {
          if (field.getName().equals("defaultConversationId") && field.trySetAccessible()) {
            return field.get(advisor);
          }
        }
      }
    }
    return null;
  }

  private static @Nullable ChatResponse answer(Object response) {
    return ((ChatClientResponse) response).chatResponse();
  }

  /** The same, for each subscriber. */
  public record Streaming(AdapterServices services) implements Hook {

    @Override
    public void enter(HookedCall hooked) throws ReflectiveOperationException {
      UnaryOperator<CallScope> known = known(hooked);
      StreamInvocations streams =
          new StreamInvocations(services, hooked.get(ChatClientRequest.class).prompt());
      StreamInvocations.wrap(
          hooked,
          (answers, context) -> streams.invoke(answers, context, known, ChatClientHook::answer));
    }
  }
}
