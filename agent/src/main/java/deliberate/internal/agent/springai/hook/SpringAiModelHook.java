package deliberate.internal.agent.springai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.ModelCallers;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import reactor.core.publisher.Flux;
import reactor.util.context.ContextView;

/**
 * A request to any {@code ChatModel}: where calls are reconciled. With no {@code ChatClient} around
 * it, it is an invocation too. A model that another one calls, as a decorator does, is left alone.
 */
public record SpringAiModelHook(AdapterServices services) implements Hook {
  /** The invocation whose model is at work. A stream has it in its context, under this class. */
  private static final ThreadLocal<@Nullable AgentInvocation> ASKING = new ThreadLocal<>();

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void enter(HookedCall hooked) {
    Prompt prompt = hooked.find(Prompt.class);
    AgentInvocation enclosing = ChatInvocations.onThread(services);
    AgentInvocation outer = ASKING.get();
    if (prompt == null || (enclosing != null && enclosing == outer) || isSeenAbove()) {
      return;
    }
    Consumer<@Nullable ChatResponse> end =
        enclosing == null
            ? ChatInvocations.around(hooked, services, prompt, known(services, prompt))
            : answer -> {};
    AgentInvocation invocation = Objects.requireNonNull(ChatInvocations.onThread(services));
    ASKING.set(invocation);
    hooked.closeAtEnd(() -> ASKING.set(outer));
    ModelRounds.shown(services, prompt.getInstructions(), invocation.scope());
    hooked.onReturn(
        answer -> {
          ModelRounds.asked(services, (ChatResponse) answer, invocation.scope());
          end.accept((ChatResponse) answer);
          return answer;
        });
  }

  /** Whether another framework's model, such as one of ADK's, is asking through Spring AI. */
  static boolean isSeenAbove() {
    return ModelCallers.isHookedModel("org.springframework.ai.");
  }

  /** Whether a model is running this invocation's tools by itself, as it does in 1.1. */
  @SuppressWarnings("ReferenceEquality")
  static boolean isAtWork(AgentInvocation invocation) {
    return ASKING.get() == invocation
        || isAtWork(invocation, ToolCallReactiveContextHolder.getContext());
  }

  private static boolean isAtWork(AgentInvocation invocation, ContextView context) {
    return invocation.equals(context.getOrDefault(SpringAiModelHook.class, null));
  }

  private static UnaryOperator<CallScope> known(AdapterServices services, Prompt prompt) {
    return scope -> {
      SpringAiMessages.remember(services, scope, prompt.getInstructions());
      return scope.withTask(SpringAiMessages.latestFromUser(prompt));
    };
  }

  /** The same, for each subscriber. */
  public record Streaming(AdapterServices services) implements Hook {

    @Override
    public void enter(HookedCall hooked) {
      Prompt prompt = hooked.find(Prompt.class);
      if (prompt == null || isSeenAbove()) {
        return;
      }
      // A blocking model may read its answer from a stream.
      AgentInvocation blocking = ChatInvocations.onThread(services);
      boolean isSeen = blocking != null && isAtWork(blocking);
      UnaryOperator<CallScope> known = known(services, prompt);
      StreamInvocations streams = new StreamInvocations(services, prompt);
      StreamInvocations.wrap(
          hooked,
          (answers, context) -> {
            Flux<Object> round =
                isSeen ? answers : Flux.deferContextual(inner -> round(prompt, answers, inner));
            return ChatInvocations.in(context) != null
                ? round
                : streams.invoke(round, context, known, ChatResponse.class::cast);
          });
    }

    private Flux<Object> round(Prompt prompt, Flux<Object> answers, ContextView context) {
      AgentInvocation invocation = ChatInvocations.in(context);
      if (invocation == null || isAtWork(invocation, context)) {
        return answers;
      }
      ModelRounds.shown(services, prompt.getInstructions(), invocation.scope());
      return answers
          .doOnNext(part -> ModelRounds.asked(services, (ChatResponse) part, invocation.scope()))
          .contextWrite(inner -> inner.put(SpringAiModelHook.class, invocation));
    }
  }
}
