package deliberate.internal.agent.springai.hook;

import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.engine.Engine;
import deliberate.internal.run.Scope;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import reactor.core.publisher.Flux;

/** A {@code ChatModel} call with no {@code ChatClient} around it. In 1.1 it runs tools itself. */
public final class ModelCall implements Hook {
  private final Engine engine;

  public ModelCall(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(Join join) {
    if (Dialogue.onThread(engine) == null) {
      Dialogue.around(join, engine, known(engine, join.get(Prompt.class)), ModelCall::answer);
    }
  }

  private static UnaryOperator<Scope> known(Engine engine, Prompt prompt) {
    return scope -> {
      Messages.remember(engine, scope, prompt.getInstructions());
      return scope.withTask(Messages.latestFromUser(prompt));
    };
  }

  private static @Nullable String answer(Object response) {
    return Messages.answer((ChatResponse) response);
  }

  /** The same, for each subscriber. */
  public static final class Streaming implements Hook {
    private final Engine engine;

    public Streaming(Engine engine) {
      this.engine = engine;
    }

    @Override
    public void enter(Join join) {
      UnaryOperator<Scope> known = known(engine, join.get(Prompt.class));
      Streams streams = new Streams(engine);
      join.onReturn(
          result -> {
            Flux<Object> answers = Streams.of(result);
            return Flux.deferContextual(
                context ->
                    Dialogue.in(context) != null
                        ? answers
                        : streams.invoke(answers, context, known, ModelCall::answer));
          });
    }
  }
}
