package deliberate.internal.agent.adk.hook;

import com.google.adk.agents.InvocationContext;
import com.google.adk.codeexecutors.CodeExecutionUtils.CodeExecutionInput;
import com.google.adk.codeexecutors.CodeExecutionUtils.CodeExecutionResult;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.agent.weave.Hook;
import deliberate.internal.agent.weave.HookedCall;
import deliberate.internal.call.Call;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.gate.Admission;
import deliberate.internal.run.CallScope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Code that a model wrote into its answer is a call of the tool {@code execute_code}. */
public record CodeExecutorHook(AdapterServices services) implements Hook {
  private static final String TOOL = "execute_code";

  @Override
  public void enter(HookedCall hooked) {
    Map<String, @Nullable Object> args = new LinkedHashMap<>();
    args.put("code", hooked.get(CodeExecutionInput.class).code());
    Call call =
        Call.of(AdkInvocation.SOURCE, TOOL, null, SentArguments.of(args))
            .atLayer(List.of(hooked.owner(), hooked.self()), null);
    // One executor may hand the code on to another.
    CallScope here = services.scopes().here(hooked.owner());
    InvocationContext context = hooked.find(InvocationContext.class);
    boolean handedOn = here.inside() != null && here.inside().isCallOf(TOOL, call.judged());
    Admission admission =
        services
            .gate()
            .enter(
                call, handedOn || context == null ? here : AdkInvocation.scope(services, context));
    if (admission instanceof Admission.Refused refused) {
      hooked.skip(Output.FORMAT.write(ToolResult.failure(refused.refusal().message()), null));
    } else {
      hooked.runAs(admission.orThrow(), Output.FORMAT);
    }
  }

  /** ADK shows the model the code's errors if there are any, and otherwise what it printed. */
  private enum Output implements ResultFormat {
    FORMAT;

    @Override
    public ToolResult read(@Nullable Object result) {
      var output = (CodeExecutionResult) Objects.requireNonNull(result);
      return output.stderr().isEmpty()
          ? ToolResult.success(output.stdout())
          : ToolResult.failure(output.stderr());
    }

    @Override
    public Object write(ToolResult replacement, @Nullable Object original) {
      return CodeExecutionResult.builder()
          .stdout(replacement.isError() ? "" : replacement.text())
          .stderr(replacement.isError() ? replacement.text() : "")
          .outputFiles(
              original instanceof CodeExecutionResult output ? output.outputFiles() : List.of())
          .build();
    }
  }
}
