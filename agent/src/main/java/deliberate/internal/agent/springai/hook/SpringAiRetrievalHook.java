package deliberate.internal.agent.springai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.run.AgentInvocation;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;

/**
 * Sees a request as it reaches an advisor that retrieves documents. Its messages are the last that
 * count as the user's: a memory further down the chain stores, and replays, the augmented ones.
 */
public record SpringAiRetrievalHook(AdapterServices services) implements Hook {
  private static final Set<String> ADVISORS =
      Set.of(
          "org.springframework.ai.chat.client.advisor.vectorstore.QuestionAnswerAdvisor",
          "org.springframework.ai.rag.advisor.RetrievalAugmentationAdvisor");

  @Override
  public void enter(HookedCall hooked) {
    if (retrieves(hooked.self().getClass())) {
      begin(services, ChatInvocations.onThread(services), hooked.get(ChatClientRequest.class));
    }
  }

  private static boolean retrieves(@Nullable Class<?> advisor) {
    return advisor != null
        && (ADVISORS.contains(advisor.getName()) || retrieves(advisor.getSuperclass()));
  }

  private static void begin(
      AdapterServices services, @Nullable AgentInvocation invocation, ChatClientRequest request) {
    if (invocation != null) {
      AdvisedRequestHook.learn(services, invocation, request);
      invocation.learn(scope -> scope.withRetrieval(true));
    }
  }

  /** The same, for each subscriber. */
  public record Streaming(AdapterServices services) implements Hook {

    @Override
    public void enter(HookedCall hooked) {
      if (retrieves(hooked.self().getClass())) {
        ChatClientRequest request = hooked.get(ChatClientRequest.class);
        StreamInvocations.before(hooked, services, call -> begin(services, call, request));
      }
    }
  }
}
