package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.engine.Engine;
import deliberate.internal.gate.Announcements.Reply;
import deliberate.internal.run.Invocation;
import deliberate.internal.run.Scope;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.invocation.InvocationContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One AI service invocation, found from the objects that LangChain4j carries between threads. */
public final class Dialogue {
  static final String SOURCE = "langchain4j";

  private static final WeakIdentityMap<Object, Dialogue> BY_ID = new WeakIdentityMap<>();

  /** A model's decorators rebuild a request, and keep its messages. */
  static final WeakIdentityMap<ChatMessage, Dialogue> BY_LAST_MESSAGE = new WeakIdentityMap<>();

  /** Calls that a model chose outside any AI service, and where it was asked. */
  static final WeakIdentityMap<ToolExecutionRequest, Scope> ANNOUNCED = new WeakIdentityMap<>();

  /** A call with no executor comes with no context. */
  static final WeakIdentityMap<ToolExecutionRequest, Dialogue> BY_CALL = new WeakIdentityMap<>();

  static final WeakIdentityMap<ToolExecutionRequest, Reply> REPLIES = new WeakIdentityMap<>();

  private record Streamed(ToolExecutionRequest request, Reply reply) {}

  final Invocation invocation;

  /** The user's message, before anything was added to it. */
  volatile String asked = "";

  private final List<Streamed> streamed = new ArrayList<>(0);
  private final Set<String> streamedIds = new HashSet<>();

  private Dialogue(Invocation invocation) {
    this.invocation = invocation;
  }

  static @Nullable Dialogue of(@Nullable InvocationContext context) {
    return context == null ? null : BY_ID.get(key(context));
  }

  /** The context's dialogue, begun on this thread if it has none. */
  public static Dialogue begin(Engine engine, InvocationContext context) {
    Dialogue dialogue = of(context);
    if (dialogue == null) {
      dialogue = new Dialogue(engine.scopes().invocation(Dialogue.class));
      dialogue.invocation.learn(scope -> scope.withConversation(memoryId(context)));
      dialogue.goOnAs(context);
    }
    return dialogue;
  }

  public void goOnAs(InvocationContext context) {
    BY_ID.put(key(context), this);
  }

  private static Object key(InvocationContext context) {
    return context.invocationId() == null ? context : context.invocationId();
  }

  /** Where a call belongs, on whichever thread it runs. */
  static Scope scope(
      Engine engine, ToolExecutionRequest request, @Nullable InvocationContext context) {
    Scope announced = ANNOUNCED.get(request);
    Dialogue dialogue = of(context);
    Scope known =
        announced != null ? announced : dialogue != null ? dialogue.invocation.scope() : null;
    Scope here = engine.scopes().current();
    // An inner layer, or a tool that passes its context on to another, is inside that tool.
    Scope scope =
        known == null || (here != null && here.run() == known.run() && isDeeper(here, known))
            ? engine.scopes().here(Dialogue.class)
            : known;
    return scope.conversation() == null ? scope.withConversation(memoryId(context)) : scope;
  }

  private static boolean isDeeper(Scope here, Scope known) {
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
  synchronized void takeDecision(Engine engine, ToolExecutionRequest request, boolean isStreamed) {
    if (!engine.capture().isOurTool(String.valueOf(request.name()))) {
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
      Reply reply =
          engine
              .announcements()
              .recordDecision(
                  SOURCE, engine.capture().read(request.arguments()), invocation.scope());
      REPLIES.put(request, reply);
      if (isStreamed) {
        streamed.add(new Streamed(request, reply));
      }
    }
  }

  private void reserveDecision(ToolExecutionRequest request, boolean isStreamed) {
    String id = request.id();
    if (id != null && (isStreamed ? streamedIds.add(id) : !streamedIds.remove(id))) {
      invocation.scope().run().expectations().reserve(String.valueOf(request.name()), id);
    }
  }
}
