package deliberate.internal.agent.langchain4j.hook;

import deliberate.api.Outcome;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.config.CaptureConfig.Style;
import deliberate.internal.engine.Engine;
import deliberate.internal.run.Scope;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The model seam of a hand-written loop. Such a loop could not run {@code record_decision}, so it
 * always asks inline, and the deliberation is taken out before the application sees the answer.
 */
public final class ModelCall implements Hook {
  /** Overloads and decorators call each other; only the outermost is looked at. */
  private static final ThreadLocal<Boolean> INSIDE = new ThreadLocal<>();

  private final Engine engine;

  public ModelCall(Engine engine) {
    this.engine = engine;
  }

  @Override
  public void enter(Join join) {
    ChatRequest request = join.find(ChatRequest.class);
    if (request == null || INSIDE.get() != null) {
      return;
    }
    ChatRequestParameters defaults =
        join.self() instanceof ChatModel model
            ? model.defaultRequestParameters()
            : ((StreamingChatModel) join.self()).defaultRequestParameters();
    String model =
        request.modelName() != null || defaults == null
            ? request.modelName()
            : defaults.modelName();
    List<ChatMessage> messages = request.messages();
    Dialogue dialogue = Dialogue.BY_LAST_MESSAGE.get(messages.get(messages.size() - 1));
    if (dialogue != null) {
      dialogue.invocation.learn(scope -> scope.model() == null ? scope.withModel(model) : scope);
      return;
    }
    Scope scope =
        engine
            .scopes()
            .here(Dialogue.class)
            .withTask(Messages.latestFromUser(messages))
            .withModel(model);
    takeResults(messages, scope);
    if (request.toolSpecifications() != null && !request.toolSpecifications().isEmpty()) {
      watch(join, request, scope);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the application is handed the future
  private void watch(Join join, ChatRequest request, Scope scope) {
    Messages.remember(engine, scope, request.messages());
    if (engine.capture().asks()) {
      join.replace(request, Schemas.ask(engine.capture(), Style.INLINE, request));
    }
    Choices choices = new Choices(engine, scope);
    StreamingChatResponseHandler handler = join.find(StreamingChatResponseHandler.class);
    if (handler != null) {
      join.replace(handler, choices.watching(handler));
    }
    INSIDE.set(true);
    join.hold(INSIDE::remove);
    join.onReturn(
        result -> {
          if (result instanceof CompletableFuture<?> pending) {
            return choices.watching(pending);
          }
          return result instanceof ChatResponse response ? choices.take(response) : result;
        });
  }

  /** The results at the end of a request are the outcomes of the calls that came before it. */
  private void takeResults(List<ChatMessage> messages, Scope scope) {
    int first = messages.size();
    while (first > 0 && messages.get(first - 1) instanceof ToolExecutionResultMessage) {
      first--;
    }
    for (ChatMessage message : messages.subList(first, messages.size())) {
      var result = (ToolExecutionResultMessage) message;
      String text = Messages.text(result);
      engine
          .announcements()
          .answered(
              String.valueOf(result.toolName()),
              result.id(),
              Boolean.TRUE.equals(result.isError()) ? Outcome.failure(text) : Outcome.success(text),
              scope);
    }
  }

  /** A streaming model may call back on the thread that asked, and the callback may ask again. */
  static void leave() {
    INSIDE.remove();
  }
}
