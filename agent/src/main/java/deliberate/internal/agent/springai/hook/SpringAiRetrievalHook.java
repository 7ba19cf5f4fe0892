package deliberate.internal.agent.springai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import java.util.Objects;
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

  /** A stream's advisor retrieves on a thread of its own. */
  private static final WeakIdentityMap<ChatClientRequest, AgentInvocation> BY_REQUEST =
      new WeakIdentityMap<>();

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
      if (services.gate().documents().areChecked()) {
        BY_REQUEST.put(request, invocation);
      }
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

  /** Masks or withholds what such an advisor has added to the user's message. */
  public record Documents(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      if (services.gate().documents().areChecked()) {
        ChatClientRequest asked = hooked.get(ChatClientRequest.class);
        AgentInvocation invocation = BY_REQUEST.get(asked);
        CallScope scope = invocation != null ? invocation.scope() : ChatInvocations.scope(services);
        hooked.onReturn(
            result -> checked(scope, asked, (ChatClientRequest) Objects.requireNonNull(result)));
      }
    }

    private ChatClientRequest checked(
        CallScope scope, ChatClientRequest asked, ChatClientRequest augmented) {
      String text = text(augmented);
      String checked =
          services.gate().documents().check(ChatInvocations.SOURCE, scope, text(asked), text);
      return checked.equals(text)
          ? augmented
          : augmented.mutate().prompt(augmented.prompt().augmentUserMessage(checked)).build();
    }

    private static String text(ChatClientRequest request) {
      return Objects.requireNonNullElse(request.prompt().getUserMessage().getText(), "");
    }
  }
}
