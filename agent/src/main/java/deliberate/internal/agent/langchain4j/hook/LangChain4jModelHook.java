package deliberate.internal.agent.langchain4j.hook;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.ModelCallers;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.call.Call;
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
    if (request == null || INSIDE.get() != null || ModelCallers.isHookedModel("dev.langchain4j.")) {
      return;
    }
    ChatRequestParameters defaults =
        hooked.self() instanceof ChatModel model
            ? model.defaultRequestParameters()
            : ((StreamingChatModel) hooked.self()).defaultRequestParameters();
    String named = request.modelName();
    String model = named != null || defaults == null ? named : defaults.modelName();
    List<ChatMessage> messages = request.messages();
    var service = ServiceInvocation.BY_LAST_MESSAGE.get(messages.get(messages.size() - 1));
    OuterLoop loop = OuterLoop.current(services);
    if (service == null && loop != null && loop.service() != null && offersTools(request)) {
      service = loop.service();
      LangChain4jMessages.remember(services, service.invocation.scope(), messages);
    }
    if (service != null) {
      service.invocation.learn(scope -> scope.model() == null ? scope.withModel(model) : scope);
      // Quarkus's services, and those built before the agent came, have not asked yet.
      ask(hooked, services.capture().style(), request);
      return;
    }
    String task = LangChain4jMessages.latestFromUser(messages);
    var scope = services.scopes().here(ServiceInvocation.class).withTask(task).withModel(model);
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
    hooked.closeAtEnd(INSIDE::remove);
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
    AnswerToolCalls calls = new AnswerToolCalls(services, scope);
    StreamingChatResponseHandler handler = hooked.find(StreamingChatResponseHandler.class);
    if (handler != null) {
      hooked.replace(handler, calls.watching(handler));
    }
    hooked.onReturn(
        result -> {
          if (result instanceof CompletableFuture<?> pending) {
            return calls.watching(pending);
          }
          return result instanceof ChatResponse response ? calls.take(response) : result;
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
      Outcome outcome = LangChain4jMessages.outcome(result);
      var none = services.capture().read((String) null);
      Call call =
          Call.of(ServiceInvocation.SOURCE, String.valueOf(result.toolName()), result.id(), none);
      services.announcements().answered(call, outcome, scope);
    }
    services.announcements().requireCoverage(scope);
  }

  /** A streaming model may call back on the thread that asked, and the callback may ask again. */
  static void leave() {
    INSIDE.remove();
  }
}
