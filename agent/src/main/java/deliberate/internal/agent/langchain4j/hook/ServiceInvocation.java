package deliberate.internal.agent.langchain4j.hook;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.AnnouncedCalls.Reply;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import deliberate.internal.tool.Parameters;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServiceTokenStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One AI service invocation, found from the objects that LangChain4j carries between threads. */
public final class ServiceInvocation {
  static final String SOURCE = "langchain4j";

  private static final WeakIdentityMap<Object, ServiceInvocation> BY_ID = new WeakIdentityMap<>();

  /** By a request's last message, or by an answer. A model's decorators keep those objects. */
  static final WeakIdentityMap<ChatMessage, ServiceInvocation> BY_MESSAGE = new WeakIdentityMap<>();

  /** Calls that a model chose outside any AI service, and where it was asked. */
  static final WeakIdentityMap<ToolExecutionRequest, CallScope> ANNOUNCED = new WeakIdentityMap<>();

  /** A call with no executor comes with no context. */
  static final WeakIdentityMap<ToolExecutionRequest, ServiceInvocation> BY_CALL =
      new WeakIdentityMap<>();

  static final WeakIdentityMap<ToolExecutionRequest, Reply> REPLIES = new WeakIdentityMap<>();

  private record Streamed(@Nullable String id, Reply reply) {}

  final AgentInvocation invocation;
  final AwaitedToolCalls awaited;

  /** A workflow whose last agent streams, and which so ends when this does. */
  private volatile @Nullable AgentInvocation workflow;

  /** The user's message, before anything was added to it. */
  volatile String asked = "";

  /** The tools of its latest request. */
  volatile List<ToolSpecification> offered = List.of();

  private final List<Streamed> streamed = new ArrayList<>(0);
  private final Set<String> streamedIds = new HashSet<>();

  private ServiceInvocation(AdapterServices services, AgentInvocation invocation) {
    this.invocation = invocation;
    awaited =
        new AwaitedToolCalls(services, invocation.scope()) {
          @Override
          ChatResponse take(ChatResponse response) {
            if (response.aiMessage().hasToolExecutionRequests()) {
              BY_MESSAGE.put(response.aiMessage(), ServiceInvocation.this);
            }
            return super.take(response);
          }
        };
  }

  static @Nullable ServiceInvocation of(@Nullable InvocationContext context) {
    return context == null ? null : BY_ID.get(key(context));
  }

  /** The context's invocation, begun on this thread if it has none. */
  public static ServiceInvocation begin(AdapterServices services, InvocationContext context) {
    ServiceInvocation service = of(context);
    if (service == null) {
      AgentInvocation invocation = services.scopes().invocation(ServiceInvocation.class);
      invocation.learn(scope -> inConversation(scope, context));
      service = new ServiceInvocation(services, invocation);
      service.goOnAs(context);
    }
    return service;
  }

  /** Ends the workflow when the stream ends. False if the stream is not a known service's. */
  public static boolean endWith(AiServiceTokenStream stream, AgentInvocation workflow)
      throws ReflectiveOperationException {
    ServiceInvocation service = of(contextOf(stream));
    if (service != null) {
      service.workflow = workflow;
    }
    return service != null;
  }

  public static InvocationContext contextOf(AiServiceTokenStream stream)
      throws ReflectiveOperationException {
    return (InvocationContext)
        PrivateMembers.field(AiServiceTokenStream.class, "invocationContext").get(stream);
  }

  /** What the tool of this name was offered with. */
  Parameters declared(String tool) {
    for (ToolSpecification one : offered) {
      if (tool.equals(one.name()) && one.parameters() != null) {
        return Parameters.of(one.parameters().properties().keySet());
      }
    }
    return Parameters.UNKNOWN;
  }

  void end(Outcome outcome) {
    invocation.end(outcome);
    AgentInvocation waiting = workflow;
    if (waiting != null) {
      waiting.end(outcome);
    }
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
    OuterLoop loop = OuterLoop.current(services);
    if (known == null && loop != null) {
      // It may have learnt its task and model since this thread entered it.
      known = loop.invocation().scope();
    }
    CallScope here = services.scopes().current();
    // An inner layer, or a tool that passes its context on to another, is inside that tool.
    CallScope scope =
        known == null || (here != null && here.run() == known.run() && isDeeper(here, known))
            ? services.scopes().here(ServiceInvocation.class)
            : known;
    return scope.conversation() == null ? inConversation(scope, context) : scope;
  }

  private static boolean isDeeper(CallScope here, CallScope known) {
    return here.inside() != null && here.inside() != known.inside();
  }

  /**
   * LangChain4j gives one id to every caller who names none, and makes one up for the agents of a
   * workflow that has none.
   */
  private static CallScope inConversation(CallScope scope, @Nullable InvocationContext context) {
    Object id = context == null ? null : context.chatMemoryId();
    return id == null || id.equals("default") || isSubAgent(scope)
        ? scope
        : scope.withConversation(id.toString());
  }

  public static boolean isSubAgent(CallScope scope) {
    return scope.actor() != null && scope.actor().isSubAgent();
  }

  /**
   * Takes a {@code record_decision} call in the model's order, before any thread can run the call
   * that it covers. A streamed one comes again in the whole response, where Bedrock respells its
   * arguments.
   */
  synchronized void takeDecision(
      AdapterServices services, ToolExecutionRequest request, boolean isStreamed) {
    if (!services.capture().isOurTool(String.valueOf(request.name()))) {
      reserveDecision(request, isStreamed);
      return;
    }
    for (int i = 0; !isStreamed && i < streamed.size(); i++) {
      if (Objects.equals(streamed.get(i).id(), request.id())) {
        REPLIES.put(request, streamed.remove(i).reply());
        return;
      }
    }
    if (REPLIES.get(request) == null) {
      SentArguments sent = services.capture().read(request.arguments());
      Reply reply = services.announcements().recordDecision(SOURCE, sent, invocation.scope());
      REPLIES.put(request, reply);
      if (isStreamed) {
        streamed.add(new Streamed(request.id(), reply));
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
