package deliberate.internal.agent.adk.hook;

import com.google.adk.agents.InvocationContext;
import com.google.adk.models.LlmRequest;
import com.google.adk.tools.BaseTool;
import com.google.adk.tools.ToolContext;
import com.google.genai.types.Content;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.genai.hook.GeminiContents;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.capture.Capture;
import deliberate.internal.config.CaptureConfig;
import deliberate.internal.gate.CoverageException;
import deliberate.internal.run.CallScope;
import io.reactivex.rxjava3.core.Maybe;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** An agent's request to its model, once the application's plugins and callbacks have had it. */
public record FlowRequestHook(AdapterServices services) implements Hook {

  @Override
  public void enter(HookedCall hooked) {
    InvocationContext context = hooked.get(InvocationContext.class);
    LlmRequest.Builder request = hooked.get(LlmRequest.Builder.class);
    // It completes with no value unless a callback answers in the model's place.
    hooked.onReturn(
        answer ->
            ((Maybe<?>) Objects.requireNonNull(answer))
                .doOnComplete(() -> sending(context, request)));
  }

  private void sending(InvocationContext context, LlmRequest.Builder builder) {
    try {
      List<Content> shown = builder.build().contents();
      CallScope scope = AdkInvocation.scope(services, context);
      SessionTexts.remember(services.memory(), scope, context, shown);
      // The request's latest message may be another agent's, and so must not become the task.
      CallScope settled = scope.forSubAgent(context.agent().name());
      GeminiContents.request(AdkInvocation.SOURCE, null, shown).tell(services, settled, false);
      ask(builder, context);
    } catch (CoverageException required) {
      throw required;
    } catch (RuntimeException | LinkageError fault) {
      services
          .notices()
          .warnOnce("adk request", "an ADK agent's request could not be read: " + fault);
    }
  }

  private void ask(LlmRequest.Builder builder, InvocationContext context) {
    Capture capture = services.capture();
    Map<String, BaseTool> tools = builder.build().tools();
    Predicate<String> covered =
        name -> capture.covers(name) && AdkAdapter.isGuarded(tools.get(name));
    Predicate<String> inline =
        name ->
            capture.style() == CaptureConfig.Style.INLINE
                || AdkArguments.needsConfirmation(tools.get(name));
    if (!tools.containsKey(Capture.TOOL)
        && tools.keySet().stream().anyMatch(covered.and(inline.negate()))) {
      new RecordDecisionTool()
          .processLlmRequest(builder, ToolContext.builder(context).build())
          .blockingAwait();
    }
    builder
        .config()
        .ifPresent(config -> builder.config(BaseLlmHook.asked(config, covered.and(inline))));
  }
}
