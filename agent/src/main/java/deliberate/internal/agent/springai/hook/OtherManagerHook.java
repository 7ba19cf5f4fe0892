package deliberate.internal.agent.springai.hook;

import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.run.AgentInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.model.tool.ToolExecutionResult;

/**
 * Reconciles what a manager of the application's own does for a model that runs tools by itself.
 * The rounds of such a loop are inside one request, where the model's hook cannot see them.
 */
public record OtherManagerHook(AdapterServices services) implements Hook {
  /** One manager may hand its work to another. */
  private static final ThreadLocal<@Nullable AgentInvocation> MANAGING = new ThreadLocal<>();

  @Override
  public void enter(HookedCall hooked) {
    AgentInvocation invocation = ChatInvocations.runningTools(services);
    AgentInvocation outer = MANAGING.get();
    if (invocation == null || invocation.equals(outer) || !SpringAiModelHook.isAtWork(invocation)) {
      return;
    }
    MANAGING.set(invocation);
    hooked.closeAtEnd(() -> MANAGING.set(outer));
    ModelRounds.asked(services, hooked.find(ChatResponse.class), invocation.scope());
    hooked.observeResult(
        ToolExecutionResult.class,
        result -> ModelRounds.shown(services, result.conversationHistory(), invocation.scope()));
  }
}
