package deliberate.internal.agent.springai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.run.CallScope;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;

/** A {@code ChatModel} call with no {@code ChatClient} around it. In 1.1 it runs tools itself. */
public record SpringAiModelHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) {
    if (ChatInvocations.onThread(services) == null) {
      ChatInvocations.around(
          hooked, services, known(services, hooked.get(Prompt.class)), SpringAiModelHook::answer);
    }
  }

  private static UnaryOperator<CallScope> known(AdapterServices services, Prompt prompt) {
    return scope -> {
      SpringAiMessages.remember(services, scope, prompt.getInstructions());
      return scope.withTask(SpringAiMessages.latestFromUser(prompt));
    };
  }

  private static @Nullable String answer(Object response) {
    return SpringAiMessages.answer((ChatResponse) response);
  }

  /** The same, for each subscriber. */
  public record Streaming(AdapterServices services) implements Hook {

    @Override
    public void enter(HookedCall hooked) {
      UnaryOperator<CallScope> known = known(services, hooked.get(Prompt.class));
      StreamInvocations streams = new StreamInvocations(services);
      StreamInvocations.wrap(
          hooked,
          (answers, context) ->
              ChatInvocations.in(context) != null
                  ? answers
                  : streams.invoke(answers, context, known, SpringAiModelHook::answer));
    }
  }
}
