package deliberate.internal.agent.springai.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.agent.weave.Reflection;
import deliberate.internal.engine.Engine;
import deliberate.internal.run.Scope;
import java.lang.reflect.Field;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.client.ChatClientResponse;
import org.springframework.ai.chat.client.advisor.api.BaseAdvisorChain;
import org.springframework.ai.chat.client.advisor.api.BaseChatMemoryAdvisor;
import reactor.core.publisher.Flux;

/** A {@code ChatClient} call is one invocation, from before its first advisor. */
public final class ClientCall implements Hook {
  private final Engine engine;

  public ClientCall(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(Join join) throws ReflectiveOperationException {
    Dialogue.around(join, engine, known(join), ClientCall::answer);
  }

  private static UnaryOperator<Scope> known(Join join) throws ReflectiveOperationException {
    ChatClientRequest request = join.get(ChatClientRequest.class);
    String task = Messages.latestFromUser(request.prompt());
    String conversation = Advised.memoryId(request, builtInMemoryId(join));
    return scope -> scope.withTask(task).withConversation(conversation);
  }

  /** In 1.1 a memory advisor may be built for one conversation. */
  private static @Nullable Object builtInMemoryId(Join join) throws ReflectiveOperationException {
    var chain = (BaseAdvisorChain) Reflection.field(join.owner(), "advisorChain").get(join.self());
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
    return Messages.answer(((ChatClientResponse) response).chatResponse());
  }

  /** The same, for each subscriber. */
  public static final class Streaming implements Hook {
    private final Engine engine;

    public Streaming(Engine engine) {
      this.engine = engine;
    }

    @Override
    public void enter(Join join) throws ReflectiveOperationException {
      UnaryOperator<Scope> known = known(join);
      Streams streams = new Streams(engine);
      join.onReturn(
          result -> {
            Flux<Object> answers = Streams.of(result);
            return Flux.deferContextual(
                context -> streams.invoke(answers, context, known, ClientCall::answer));
          });
    }
  }
}
