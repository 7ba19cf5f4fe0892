package deliberate.internal.agent.springai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.run.AgentInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClientRequest;
import org.springframework.ai.chat.memory.ChatMemory;

/** Sees a request after every advisor: with its memory's messages, and its final conversation. */
public record AdvisedRequestHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) {
    learn(services, ChatInvocations.onThread(services), hooked.get(ChatClientRequest.class));
  }

  /** Null for the id that Spring AI 1.1 gives to every caller who names none. */
  static @Nullable String memoryId(ChatClientRequest request, @Nullable Object otherwise) {
    Object named = request.context().get(ChatMemory.CONVERSATION_ID);
    Object id = named != null ? named : otherwise;
    return id == null || id.equals("default") ? null : id.toString();
  }

  static void learn(
      AdapterServices services, @Nullable AgentInvocation invocation, ChatClientRequest request) {
    if (invocation != null) {
      invocation.learn(scope -> scope.withConversation(memoryId(request, null)));
      SpringAiMessages.remember(services, invocation.scope(), request.prompt().getInstructions());
    }
  }

  /** The same, for each subscriber. */
  public record Streaming(AdapterServices services) implements Hook {

    @Override
    public void enter(HookedCall hooked) {
      ChatClientRequest request = hooked.get(ChatClientRequest.class);
      StreamInvocations.before(hooked, services, call -> learn(services, call, request));
    }
  }
}
