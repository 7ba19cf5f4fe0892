package deliberate.internal.agent.springai.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.engine.Engine;
import deliberate.internal.run.CallScope;
import java.lang.reflect.Field;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.BaseChatMemoryAdvisor;
import reactor.core.publisher.Flux;

/** A {@code ChatClient} call is one invocation, from before its first advisor. */
public final class ChatClientHook implements Hook {
  private final Engine engine;

  public ChatClientHook(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(HookedCall join) throws ReflectiveOperationException {
    ChatInvocations.around(join, engine, known(join), ChatClientHook::answer);
  }

  private static UnaryOperator<CallScope> known(HookedCall join)
      throws ReflectiveOperationException {
    ChatClientRequest request = join.get(ChatClientRequest.class);
    String task = SpringAiMessages.latestFromUser(request.prompt());
    String conversation = AdvisedRequestHook.memoryId(request, builtInMemoryId(join));
    return scope -> scope.withTask(task).withConversation(conversation);
  }

  /** In 1.1 a memory advisor may be built for one conversation. */
  private static @Nullable Object builtInMemoryId(HookedCall join)
      throws ReflectiveOperationException {
    var chain =
        (BaseAdvisorChain) PrivateMembers.field(join.owner(), "advisorChain").get(join.self());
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

  private static @Nullable String answer(Object response) {
    return SpringAiMessages.answer(((ChatClientResponse) response).chatResponse());
  }

  /** The same, for each subscriber. */
  public static final class Streaming implements Hook {
    private final Engine engine;

    public Streaming(Engine engine) {
      this.engine = engine;
    }

    @Override
    public void enter(HookedCall join) throws ReflectiveOperationException {
      UnaryOperator<CallScope> known = known(join);
      StreamInvocations streams = new StreamInvocations(engine);
      join.onReturn(
          result -> {
            Flux<Object> answers = StreamInvocations.of(result);
            return Flux.deferContextual(
                context -> streams.invoke(answers, context, known, ChatClientHook::answer));
          });
    }
  }
}
