package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.config.CaptureConfig.Style;
import deliberate.internal.run.CallScope;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * The model hook of a hand-written loop. Such a loop could not run {@code record_decision}, so it
 * always asks inline, and the deliberation is taken out before the application sees the answer.
 */
public record LangChain4jModelHook(AdapterServices services) implements Hook {
  /** Overloads and decorators call each other; only the outermost is looked at. */
  private static final ThreadLocal<Boolean> INSIDE = new ThreadLocal<>();

  private static final WeakIdentityMap<Object, Boolean> DISPATCHED = new WeakIdentityMap<>();

  /** Says that a tool hook will meet every call of these tools, and take its deliberation. */
  public static void leaveToToolHook(Collection<?> specifications) {
    specifications.forEach(tool -> DISPATCHED.put(tool, true));
  }

  @Override
  public void enter(HookedCall hooked) {
    ChatRequest request = hooked.find(ChatRequest.class);
    if (request == null || INSIDE.get() != null) {
      return;
    }
    ChatRequestParameters defaults =
        hooked.self() instanceof ChatModel model
            ? model.defaultRequestParameters()
            : ((StreamingChatModel) hooked.self()).defaultRequestParameters();
    String model =
        request.modelName() != null || defaults == null
            ? request.modelName()
            : defaults.modelName();
    List<ChatMessage> messages = request.messages();
    ServiceInvocation service =
        ServiceInvocation.BY_LAST_MESSAGE.get(messages.get(messages.size() - 1));
    OuterLoop loop = OuterLoop.current(services);
    if (service == null && loop != null && loop.service != null && offersTools(request)) {
      service = loop.service;
      LangChain4jMessages.remember(services, service.invocation.scope(), messages);
    }
    if (service != null) {
      service.invocation.learn(scope -> scope.model() == null ? scope.withModel(model) : scope);
      // Quarkus's services, and those built before the agent came, have not asked yet.
      ask(hooked, services.capture().style(), request);
      return;
    }
    CallScope scope =
        services
            .scopes()
            .here(ServiceInvocation.class)
            .withTask(LangChain4jMessages.latestFromUser(messages))
            .withModel(model);
    takeResults(messages, scope);
    if (!offersTools(request)) {
      return;
    }
    if (loop != null) {
      loop.invocation().learn(known -> known.withTask(scope.task()).withModel(model));
    }
    LangChain4jMessages.remember(services, scope, messages);
    ask(hooked, Style.INLINE, request);
    INSIDE.set(true);
    hooked.hold(INSIDE::remove);
    if (request.toolSpecifications().stream().anyMatch(tool -> DISPATCHED.get(tool) == null)) {
      watch(hooked, scope);
    }
  }

  private static boolean offersTools(ChatRequest request) {
    return request.toolSpecifications() != null && !request.toolSpecifications().isEmpty();
  }

  private void ask(HookedCall hooked, Style style, ChatRequest request) {
    if (services.capture().asks()) {
      hooked.replace(request, LangChain4jToolSchemas.ask(services.capture(), style, request));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the application is handed the future
  private void watch(HookedCall hooked, CallScope scope) {
    AnswerToolCalls choices = new AnswerToolCalls(services, scope);
    StreamingChatResponseHandler handler = hooked.find(StreamingChatResponseHandler.class);
    if (handler != null) {
      hooked.replace(handler, choices.watching(handler));
    }
    hooked.onReturn(
        result -> {
          if (result instanceof CompletableFuture<?> pending) {
            return choices.watching(pending);
          }
          return result instanceof ChatResponse response ? choices.take(response) : result;
        });
  }

  /** The results at the end of a request are the outcomes of the calls that came before it. */
  private void takeResults(List<ChatMessage> messages, CallScope scope) {
    int first = messages.size();
    while (first > 0 && messages.get(first - 1) instanceof ToolExecutionResultMessage) {
      first--;
    }
    for (ChatMessage message : messages.subList(first, messages.size())) {
      var result = (ToolExecutionResultMessage) message;
      services
          .announcements()
          .answered(
              String.valueOf(result.toolName()),
              result.id(),
              LangChain4jMessages.outcome(result),
              scope);
    }
  }

  /** A streaming model may call back on the thread that asked, and the callback may ask again. */
  static void leave() {
    INSIDE.remove();
  }
}
