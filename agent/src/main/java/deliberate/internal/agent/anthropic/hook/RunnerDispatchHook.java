package deliberate.internal.agent.anthropic.hook;

import com.anthropic.core.JsonValue;
import com.anthropic.helpers.BetaRunnableTool;
import com.anthropic.models.beta.messages.BetaToolResultBlockParam;
import com.anthropic.models.beta.messages.BetaToolUseBlockParam;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.run.CallScope;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The runner's dispatcher, which turns one {@code tool_use} block into its result. */
public record RunnerDispatchHook(AdapterServices services) implements Hook {
  private static final String MEMORY = "memory";

  @Override
  @SuppressWarnings("unchecked") // to Java, a JsonValue is a raw JsonField
  public void enter(HookedCall hooked) throws ReflectiveOperationException, IOException {
    BetaToolUseBlockParam use = hooked.get(BetaToolUseBlockParam.class);
    CallScope scope = RunnerRuns.of(hooked, services).scope();
    SentArguments sent = RunnerTools.read(services, use._input());
    Results results = new Results(use.id());
    Map<?, ?> tools = hooked.get(Map.class);
    Set<?> available = hooked.get(Set.class);
    var tool = (BetaRunnableTool) tools.get(use.name());
    if (tool == null && services.capture().isOurTool(use.name())) {
      var reply = services.announcements().recordDecision(MessagesRequestHook.SOURCE, sent, scope);
      hooked.skip(results.block(reply.text(), reply.isError()));
      return;
    }
    Call call = RunnerTools.call(use.name(), use.id(), sent, tool).inHookedLoop();
    if (!use.name().equals(MEMORY) && (tool == null || !available.contains(use.name()))) {
      services.announcements().missing(call, scope);
      return;
    }
    Admission admission = services.gate().enter(call, scope);
    if (admission instanceof Admission.Refused refused) {
      hooked.skip(results.block(refused.refusal().message(), true));
      return;
    }
    AdmittedCall admitted = admission.orThrow();
    // A class's tool is its Supplier.get, which may also be listed under methods:.
    admitted.willInvoke("get", false);
    hooked.runAs(admitted, results);
    sent = admitted.asRun(call).sent();
    if (sent.stripped()) {
      hooked.replace(use, use.toBuilder().input(JsonValue.from(sent.recorded())).build());
    }
  }

  private record Results(String callId) implements ResultFormat {
    @Override
    public ToolResult read(@Nullable Object result) {
      var block = (BetaToolResultBlockParam) Objects.requireNonNull(result);
      String text = RunnerTools.text(block.content().orElse(null));
      return block.isError().orElse(false) ? ToolResult.failure(text) : ToolResult.success(text);
    }

    @Override
    public Object write(ToolResult replacement, @Nullable Object original) {
      var block = (BetaToolResultBlockParam) Objects.requireNonNull(original);
      return block.toBuilder()
          .content(RunnerTools.content(replacement, block.content().orElse(null)))
          .isError(replacement.isError())
          .build();
    }

    BetaToolResultBlockParam block(String text, boolean isError) {
      return BetaToolResultBlockParam.builder()
          .toolUseId(callId)
          .content(text)
          .isError(isError)
          .build();
    }
  }
}
