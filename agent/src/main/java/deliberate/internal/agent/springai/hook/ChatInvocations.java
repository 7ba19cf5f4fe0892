package deliberate.internal.agent.springai.hook;

import deliberate.api.Outcome;
import deliberate.api.Registration;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.run.AgentInvocation;
import deliberate.internal.run.CallScope;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.internal.ToolCallReactiveContextHolder;
import reactor.util.context.ContextView;

/**
 * Finds the invocation that work belongs to: a blocking one by its thread, a streaming one in
 * Reactor's context. Never in {@code toolContext}, which Spring AI sends to MCP servers.
 */
final class ChatInvocations {
  static final String SOURCE = "spring-ai";

  private static final ThreadLocal<@Nullable Blocking> ON_THREAD = new ThreadLocal<>();

  private record Blocking(AgentInvocation invocation, CallScope entered) {}

  private ChatInvocations() {}

  /** Makes a blocking method one invocation. Its hook gives the answer to what this returns. */
  static Consumer<@Nullable ChatResponse> around(
      HookedCall hooked, AdapterServices services, Prompt prompt, UnaryOperator<CallScope> known) {
    var loop = new ApplicationLoop(services, services.scopes().here(ChatInvocations.class), prompt);
    loop.begin();
    AgentInvocation invocation = services.scopes().invocation(ChatInvocations.class);
    // A retrieval advisor may have a model rewrite its query or rank its documents.
    AgentInvocation enclosing = onThread(services);
    if (enclosing != null && enclosing.scope().retrieves()) {
      invocation.learn(inner -> inner.withRetrieval(true));
    }
    invocation.learn(known);
    Blocking outer = ON_THREAD.get();
    CallScope scope = invocation.scope();
    Registration entered = services.scopes().enter(scope);
    ON_THREAD.set(new Blocking(invocation, scope));
    hooked.closeAtEnd(
        () -> {
          ON_THREAD.set(outer);
          entered.close();
        });
    hooked.onThrow(invocation::fail);
    return answer -> {
      invocation.end(Outcome.success(SpringAiMessages.answer(answer)));
      loop.answered(answer);
    };
  }

  /** Null if there is none, or if a tool or an explicit run has begun inside it. */
  @SuppressWarnings("ReferenceEquality")
  static @Nullable AgentInvocation onThread(AdapterServices services) {
    Blocking blocking = ON_THREAD.get();
    return blocking != null && blocking.entered() == services.scopes().current()
        ? blocking.invocation()
        : null;
  }

  static @Nullable AgentInvocation in(ContextView context) {
    return context.getOrDefault(AgentInvocation.class, null);
  }

  /** The invocation whose tools this thread has been given to run. */
  static @Nullable AgentInvocation runningTools(AdapterServices services) {
    return services.scopes().current() == null
        ? in(ToolCallReactiveContextHolder.getContext())
        : onThread(services);
  }

  /** Where a call that begins on this thread belongs. */
  static CallScope scope(AdapterServices services) {
    AgentInvocation invocation = runningTools(services);
    return invocation == null ? services.scopes().here(ChatInvocations.class) : invocation.scope();
  }
}
