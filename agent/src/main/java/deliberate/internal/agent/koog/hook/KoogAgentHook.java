package deliberate.internal.agent.koog.hook;

import ai.koog.agents.core.agent.AIAgentTool;
import ai.koog.agents.core.agent.context.AIAgentContext;
import ai.koog.agents.core.environment.ContextualAgentEnvironment;
import ai.koog.agents.core.tools.ToolBase;
import ai.koog.prompt.message.Message;
import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import deliberate.internal.value.JavaValues;
import java.util.Objects;
import java.util.regex.Pattern;
import kotlin.coroutines.Continuation;
import kotlin.jvm.functions.Function1;
import org.jspecify.annotations.Nullable;

/** Makes each run of an agent a run of ours, or a part of the run that it was started in. */
public record KoogAgentHook(AdapterServices services) implements Hook {
  /** Koog makes up a session id where it is given none, and such an id is no conversation. */
  private static final WeakIdentityMap<String, Boolean> GIVEN_IDS = new WeakIdentityMap<>();

  /** The conversation of the first agent in each run, or "" if it had none. */
  private static final WeakIdentityMap<RunState, String> FIRST_AGENTS = new WeakIdentityMap<>();

  private static final Pattern RANDOM_ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4,12}){4}");

  @Override
  @SuppressWarnings("unchecked")
  public void enter(HookedCall hooked) throws ReflectiveOperationException {
    if (!Suspensions.isNewCall(hooked)) {
      return;
    }
    AIAgentContext context = hooked.get(AIAgentContext.class);
    Function1<Continuation<Object>, Object> work = hooked.get(Function1.class);
    // The context that Koog hands to tools and to its model's executor; a strategy may get a copy.
    Object original =
        PrivateMembers.field(ContextualAgentEnvironment.class, "context")
            .get(context.getEnvironment());

    KoogScope asker = KoogScope.of(services.scopes(), hooked);
    boolean isSubAgent = asker.session() != null || !asker.scope().hearsUser();
    AgentInvocation invocation = services.scopes().invocationFor(asker.scope());
    String name = name(context, asker.tool());
    CallScope scope =
        isSubAgent
            ? invocation.scope().forSubAgent(name)
            : outermost(invocation.scope(), name, context);
    KoogScope own =
        asker.forAgent(scope, new KoogSession(context.getConfig().getSerializer()), original);

    Suspensions.Next end =
        (output, error, unused) -> {
          if (error == null) {
            String text = textOf(output);
            if (isSubAgent) {
              services.memory().returned(scope, name, text);
            }
            invocation.end(Outcome.success(text));
          }
          invocation.fail(error);
          return Suspensions.result(output, error);
        };
    Suspensions.Body run =
        caller ->
            Suspensions.then(inner -> Suspensions.within(own, work::invoke, inner), end, caller);
    Function1<Continuation<Object>, @Nullable Object> scoped =
        caller -> Suspensions.unchecked(run, caller);
    hooked.replace(work, scoped);
  }

  /** In a run that the application began, a later agent may be handed what an earlier one wrote. */
  private CallScope outermost(CallScope started, String name, AIAgentContext context) {
    String session = GIVEN_IDS.get(context.getRunId()) == null ? null : context.getRunId();
    String first;
    synchronized (FIRST_AGENTS) {
      first = FIRST_AGENTS.get(started.run());
      if (first == null) {
        FIRST_AGENTS.put(started.run(), Objects.requireNonNullElse(session, ""));
      }
    }
    if (first == null) {
      return forUser(started.withAgent(name).withConversation(session), context);
    }
    CallScope later = started.forSubAgent(name).withConversation(first.isEmpty() ? null : first);
    services.memory().returned(later, name, textOf(context.getAgentInput()));
    return later;
  }

  /**
   * Only the input and the configured prompt are the user's words. Koog also gives the user's role
   * to each node's input and to some tools' results, so a request's messages prove nothing.
   */
  private CallScope forUser(CallScope started, AIAgentContext context) {
    String input = textOf(context.getAgentInput());
    CallScope scope = started.withTask(input);
    for (Message message : context.getConfig().getPrompt().getMessages()) {
      if (!(message instanceof Message.Assistant)) {
        services.memory().told(scope, message.textContent());
      }
    }
    services.memory().told(scope, input);
    return scope;
  }

  private static String name(AIAgentContext context, @Nullable ToolBase<?, ?> tool) {
    boolean named = !RANDOM_ID.matcher(context.getAgentId()).matches();
    if (named && !(tool instanceof AIAgentTool)) {
      return context.getAgentId();
    }
    return tool == null ? context.getStrategyName() : tool.getName();
  }

  /** An agent's or a subgraph's input or output, which may be of any type. */
  static String textOf(@Nullable Object value) {
    if (value instanceof Message message) {
      return message.textContent();
    }
    return value == null
        ? ""
        : value instanceof String text ? text : JavaValues.whole(value).text();
  }

  /** Notes a session id that the application gives. */
  public record SessionId(AdapterServices services) implements Hook {
    @Override
    public void enter(HookedCall hooked) {
      // The methods are run(input, id, caller) and createSession(id).
      if (hooked.args()[hooked.args().length == 1 ? 0 : 1] instanceof String id) {
        GIVEN_IDS.put(id, true);
      }
    }
  }
}
