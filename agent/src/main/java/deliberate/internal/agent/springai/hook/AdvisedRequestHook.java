package deliberate.internal.agent.springai.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.engine.Engine;
import deliberate.internal.run.AgentInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.memory.ChatMemory;

/** Sees a request after every advisor: with its memory's messages, and its final conversation. */
public final class AdvisedRequestHook implements Hook {
  private final Engine engine;

  public AdvisedRequestHook(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(HookedCall join) {
    learn(engine, ChatInvocations.onThread(engine), join.get(ChatClientRequest.class));
  }

  /** Null for the id that Spring AI 1.1 gives to every caller who names none. */
  static @Nullable String memoryId(ChatClientRequest request, @Nullable Object otherwise) {
    Object named = request.context().get(ChatMemory.CONVERSATION_ID);
    Object id = named != null ? named : otherwise;
    return id == null || id.equals("default") ? null : id.toString();
  }

  static void learn(
      Engine engine, @Nullable AgentInvocation invocation, ChatClientRequest request) {
    if (invocation != null) {
      invocation.learn(scope -> scope.withConversation(memoryId(request, null)));
      SpringAiMessages.remember(engine, invocation.scope(), request.prompt().getInstructions());
    }
  }

  /** The same, for each subscriber. */
  public static final class Streaming implements Hook {
    private final Engine engine;

    public Streaming(Engine engine) {
      this.engine = engine;
    }

    @Override
    public void enter(HookedCall join) {
      ChatClientRequest request = join.get(ChatClientRequest.class);
      join.onReturn(
          answers ->
              StreamInvocations.before(
                  engine,
                  StreamInvocations.of(answers),
                  context -> learn(engine, ChatInvocations.in(context), request)));
    }
  }
}
