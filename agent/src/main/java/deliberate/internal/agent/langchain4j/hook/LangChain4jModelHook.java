package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.ModelCallers;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.config.CaptureConfig.Style;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The model hook, which reconciles each answer's calls with what the gate saw. A hand-written loop
 * could not run {@code record_decision}, so it always asks inline, and the deliberation is taken
 * out before the application sees the answer.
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
    var service = ServiceInvocation.BY_MESSAGE.get(messages.get(messages.size() - 1));
    OuterLoop loop = OuterLoop.current(services);
    if (service == null) {
      service = unannouncedService(request, loop);
    }
    if (service != null) {
      serve(hooked, request, service, model);
      return;
    }
    String task = LangChain4jMessages.latestFromUser(messages);
    var scope = services.scopes().here(ServiceInvocation.class).withTask(task).withModel(model);
    LangChain4jMessages.reconcile(services, scope, messages);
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
      new AnswerToolCalls(services, scope).watch(hooked);
    } else {
      new AwaitedToolCalls(services, scope).watch(hooked);
    }
  }

  /**
   * The service of a request that it fired no event for: Quarkus's, or one of a decorator's own.
   */
  private @Nullable ServiceInvocation unannouncedService(
      ChatRequest request, @Nullable OuterLoop loop) {
    List<ChatMessage> messages = request.messages();
    ServiceInvocation service = loop != null && offersTools(request) ? loop.service() : null;
    if (service == null
        && messages.get(messages.size() - 1) instanceof ToolExecutionResultMessage) {
      int answer = LangChain4jMessages.latestAnswer(messages);
      service = answer < 0 ? null : ServiceInvocation.BY_MESSAGE.get(messages.get(answer));
    }
    if (service != null) {
      LangChain4jMessages.remember(services, service.invocation.scope(), messages);
    }
    return service;
  }

  private void serve(
      HookedCall hooked, ChatRequest request, ServiceInvocation service, @Nullable String model) {
    service.invocation.learn(scope -> scope.model() == null ? scope.withModel(model) : scope);
    if (service.awaited.takeNoted()) {
      LangChain4jMessages.reconcile(services, service.invocation.scope(), request.messages());
    } else {
      services.announcements().requireCoverage(service.invocation.scope());
    }
    if (offersTools(request)) {
      service.offered = request.toolSpecifications();
      // Quarkus's services, and those built before the agent came, have not asked yet.
      ask(hooked, services.capture().style(), request);
      service.awaited.watch(hooked);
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

  /** A streaming model may call back on the thread that asked, and the callback may ask again. */
  static void leave() {
    INSIDE.remove();
  }
}
