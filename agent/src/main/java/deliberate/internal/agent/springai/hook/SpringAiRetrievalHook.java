package deliberate.internal.agent.springai.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.engine.Engine;
import deliberate.internal.run.AgentInvocation;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;

/**
 * Sees a request as it reaches an advisor that retrieves documents. Its messages are the last that
 * count as the user's: a memory further down the chain stores, and replays, the augmented ones.
 */
public final class SpringAiRetrievalHook implements Hook {
  private static final Set<String> ADVISORS =
      Set.of(
          "org.springframework.ai.chat.client.advisor.vectorstore.QuestionAnswerAdvisor",
          "org.springframework.ai.rag.advisor.RetrievalAugmentationAdvisor");

  private final Engine engine;

  public SpringAiRetrievalHook(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(HookedCall join) {
    if (retrieves(join.self().getClass())) {
      begin(engine, ChatInvocations.onThread(engine), join.get(ChatClientRequest.class));
    }
  }

  private static boolean retrieves(@Nullable Class<?> advisor) {
    return advisor != null
        && (ADVISORS.contains(advisor.getName()) || retrieves(advisor.getSuperclass()));
  }

  private static void begin(
      Engine engine, @Nullable AgentInvocation invocation, ChatClientRequest request) {
    if (invocation != null) {
      AdvisedRequestHook.learn(engine, invocation, request);
      invocation.learn(scope -> scope.withRetrieval(true));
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
      if (retrieves(join.self().getClass())) {
        ChatClientRequest request = join.get(ChatClientRequest.class);
        join.onReturn(
            answers ->
                StreamInvocations.before(
                    engine,
                    StreamInvocations.of(answers),
                    context -> begin(engine, ChatInvocations.in(context), request)));
      }
    }
  }
}
