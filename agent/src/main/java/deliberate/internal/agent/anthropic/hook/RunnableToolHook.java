package deliberate.internal.agent.anthropic.hook;

import com.anthropic.core.JsonField;
import com.anthropic.core.JsonValue;
import com.anthropic.helpers.BetaRunnableTool;
import com.anthropic.models.beta.messages.BetaToolResultBlockParam;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.Admission;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The backstop: a tool that is run by anything at all. It refuses by throwing. */
public record RunnableToolHook(AdapterServices services) implements Hook, ResultFormat {

  @Override
  public void enter(HookedCall hooked) throws ReflectiveOperationException, IOException {
    var tool = (BetaRunnableTool) hooked.self();
    JsonField<?> input = hooked.get(JsonField.class);
    SentArguments sent = RunnerTools.read(services, input);
    Call call =
        RunnerTools.call(RunnerTools.definition(tool).name(), null, sent, tool)
            .atLayer(RunnableToolHook.class, null);
    Admission admission = services.gate().enter(call, services.scopes().here(hooked.owner()));
    if (admission instanceof Admission.Refused refused) {
      hooked.raise(refused.refusal().toException());
      return;
    }
    hooked.runAs(admission.orThrow(), this);
    sent = admission.orThrow().asRun(call).sent();
    if (sent.stripped()) {
      hooked.replace(input, JsonValue.from(sent.recorded()));
    }
  }

  @Override
  public ToolResult read(@Nullable Object result) {
    return ToolResult.success(RunnerTools.text((BetaToolResultBlockParam.Content) result));
  }

  @Override
  public Object write(ToolResult replacement, @Nullable Object original) {
    return RunnerTools.content(replacement, (BetaToolResultBlockParam.Content) original);
  }
}
