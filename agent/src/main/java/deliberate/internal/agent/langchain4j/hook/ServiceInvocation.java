package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.AnnouncedCalls.Reply;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.invocation.InvocationContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One AI service invocation, found from the objects that LangChain4j carries between threads. */
public final class ServiceInvocation {
  static final String SOURCE = "langchain4j";

  private static final WeakIdentityMap<Object, ServiceInvocation> BY_ID = new WeakIdentityMap<>();

  /** A model's decorators rebuild a request, and keep its messages. */
  static final WeakIdentityMap<ChatMessage, ServiceInvocation> BY_LAST_MESSAGE =
      new WeakIdentityMap<>();

  /** Calls that a model chose outside any AI service, and where it was asked. */
  static final WeakIdentityMap<ToolExecutionRequest, CallScope> ANNOUNCED = new WeakIdentityMap<>();

  /** A call with no executor comes with no context. */
  static final WeakIdentityMap<ToolExecutionRequest, ServiceInvocation> BY_CALL =
      new WeakIdentityMap<>();

  static final WeakIdentityMap<ToolExecutionRequest, Reply> REPLIES = new WeakIdentityMap<>();

  private record Streamed(ToolExecutionRequest request, Reply reply) {}

  final AgentInvocation invocation;

  /** The user's message, before anything was added to it. */
  volatile String asked = "";

  private final List<Streamed> streamed = new ArrayList<>(0);
  private final Set<String> streamedIds = new HashSet<>();

  private ServiceInvocation(AgentInvocation invocation) {
    this.invocation = invocation;
  }

  static @Nullable ServiceInvocation of(@Nullable InvocationContext context) {
    return context == null ? null : BY_ID.get(key(context));
  }

  /** The context's invocation, begun on this thread if it has none. */
  public static ServiceInvocation begin(AdapterServices services, InvocationContext context) {
    ServiceInvocation service = of(context);
    if (service == null) {
      service = new ServiceInvocation(services.scopes().invocation(ServiceInvocation.class));
      service.invocation.learn(scope -> scope.withConversation(memoryId(context)));
      service.goOnAs(context);
    }
    return service;
  }

  public void goOnAs(InvocationContext context) {
    BY_ID.put(key(context), this);
  }

  private static Object key(InvocationContext context) {
    return context.invocationId() == null ? context : context.invocationId();
  }

  /** Where a call belongs, on whichever thread it runs. */
  static CallScope scope(
      AdapterServices services, ToolExecutionRequest request, @Nullable InvocationContext context) {
    CallScope announced = ANNOUNCED.get(request);
    ServiceInvocation service = of(context);
    CallScope known =
        announced != null ? announced : service != null ? service.invocation.scope() : null;
    CallScope here = services.scopes().current();
    // An inner layer, or a tool that passes its context on to another, is inside that tool.
    CallScope scope =
        known == null || (here != null && here.run() == known.run() && isDeeper(here, known))
            ? services.scopes().here(ServiceInvocation.class)
            : known;
    return scope.conversation() == null ? scope.withConversation(memoryId(context)) : scope;
  }

  private static boolean isDeeper(CallScope here, CallScope known) {
    return here.inside() != null && here.inside() != known.inside();
  }

  /** Null for the id that LangChain4j gives to every caller who names none. */
  static @Nullable String memoryId(@Nullable InvocationContext context) {
    Object id = context == null ? null : context.chatMemoryId();
    return id == null || id.equals("default") ? null : id.toString();
  }

  /**
   * Takes a {@code record_decision} call in the model's order, before any thread can run the call
   * that it covers. A streamed one comes again, as an equal object, in the whole response.
   */
  synchronized void takeDecision(
      AdapterServices services, ToolExecutionRequest request, boolean isStreamed) {
    if (!services.capture().isOurTool(String.valueOf(request.name()))) {
      reserveDecision(request, isStreamed);
      return;
    }
    for (int i = 0; !isStreamed && i < streamed.size(); i++) {
      if (streamed.get(i).request().equals(request)) {
        REPLIES.put(request, streamed.remove(i).reply());
        return;
      }
    }
    if (REPLIES.get(request) == null) {
      SentArguments sent = services.capture().read(request.arguments());
      Reply reply = services.announcements().recordDecision(SOURCE, sent, invocation.scope());
      REPLIES.put(request, reply);
      if (isStreamed) {
        streamed.add(new Streamed(request, reply));
      }
    }
  }

  private void reserveDecision(ToolExecutionRequest request, boolean isStreamed) {
    String id = request.id();
    if (id != null && (isStreamed ? streamedIds.add(id) : !streamedIds.remove(id))) {
      invocation.scope().run().expectedCalls().reserve(String.valueOf(request.name()), id);
    }
  }
}
