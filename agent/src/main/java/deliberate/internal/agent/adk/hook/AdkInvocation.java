package deliberate.internal.agent.adk.hook;

import com.google.adk.agents.BaseAgent;
import com.google.adk.agents.InvocationContext;
import com.google.adk.agents.LlmAgent;
import com.google.adk.models.BaseLlm;
import deliberate.api.Outcome;
import deliberate.api.Principal;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The handling of one message, by however many agents. ADK hands its context to every step, so the
 * scope is found from that and never from the thread.
 */
final class AdkInvocation {
  static final String SOURCE = "google-adk";

  /** By the one object that all copies of an invocation's context share. */
  private static final WeakIdentityMap<Object, AdkInvocation> BY_DATA = new WeakIdentityMap<>();

  private final String id;
  private final AgentInvocation run;
  private volatile boolean ended;

  private AdkInvocation(String id, AgentInvocation run) {
    this.id = id;
    this.run = run;
  }

  /** {@code asker} is the scope of the thread that gave ADK the message. */
  static AdkInvocation begin(AdapterServices services, InvocationContext context, CallScope asker) {
    AgentInvocation run = services.scopes().invocationFor(asker);
    if (run.scope().conversation() == null) {
      run.scope().run().setIdsArePerUser(true);
    }
    run.learn(scope -> inSession(scope, context));
    // In a tool, the message was written by a model.
    run.learn(scope -> scope.hearsUser() ? scope.withTask(SessionTexts.task(context)) : scope);
    AdkInvocation invocation = new AdkInvocation(context.invocationId(), run);
    BY_DATA.put(context.callbackContextData(), invocation);
    return invocation;
  }

  static boolean isUnderWay(InvocationContext context) {
    AdkInvocation invocation = of(context);
    return invocation != null && !invocation.ended;
  }

  /** Whether nobody waits for this context's events any more. ADK itself works on regardless. */
  static boolean isAbandoned(InvocationContext context, CallScope scope) {
    AdkInvocation invocation = of(context);
    return invocation != null && (invocation.ended || scope.run().hasEnded());
  }

  /** The scope of the agent at work. A context that no agent is running has the thread's run. */
  static CallScope scope(AdapterServices services, InvocationContext context) {
    AdkInvocation invocation = of(context);
    CallScope scope =
        invocation == null
            ? inSession(services.scopes().here(AdkInvocation.class), context)
            : invocation.run.scope();
    return scope.withAgent(context.agent().name()).withModel(model(context.agent()));
  }

  void end(Outcome outcome) {
    ended = true;
    run.end(outcome);
  }

  private static @Nullable AdkInvocation of(InvocationContext context) {
    AdkInvocation invocation = BY_DATA.get(context.callbackContextData());
    return invocation != null && invocation.id.equals(context.invocationId()) ? invocation : null;
  }

  /** What is known already stays: an {@code AgentTool} makes up a user and a session. */
  private static CallScope inSession(CallScope scope, InvocationContext context) {
    Principal known =
        Objects.requireNonNullElse(scope.principal(), new Principal(null, List.of(), null));
    CallScope named =
        known.id() != null
            ? scope
            : scope.withPrincipal(new Principal(context.userId(), known.roles(), known.tenant()));
    return named.conversation() != null ? named : named.withConversation(context.session().id());
  }

  /** An agent that names no model uses its parent's. */
  private static @Nullable String model(@Nullable BaseAgent agent) {
    if (agent instanceof LlmAgent asking && asking.model().isPresent()) {
      var model = asking.model().get();
      return model.model().map(BaseLlm::model).or(model::modelName).orElse(null);
    }
    return agent == null ? null : model(agent.parentAgent());
  }
}
