package deliberate.internal.agent.langchain4j.hook;

import deliberate.api.Outcome;
import deliberate.internal.agent.weave.Join;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.Sent;
import deliberate.internal.config.CaptureConfig.Style;
import deliberate.internal.engine.Engine;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.Call;
import deliberate.internal.gate.Passage;
import deliberate.internal.value.JavaValues;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.langchain4j.service.tool.ToolExecutionResult;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes one LangChain4j call through the gate, at whichever layer it is met. */
final class ToolSeam {
  private static final String MCP = "dev.langchain4j.mcp.";

  private final Engine engine;
  private final boolean isAsync;
  private final DeclaredTypes declaredTypes = new DeclaredTypes();

  ToolSeam(Engine engine, boolean isAsync) throws ReflectiveOperationException {
    this.engine = engine;
    this.isAsync = isAsync;
  }

  /**
   * Returns null if the call was refused.
   *
   * @param runner the executor or MCP client that the call is for
   * @param entering whether this seam is on the runner itself, and not on its caller
   */
  @Nullable Passage pass(Join join, Object runner, boolean entering)
      throws ReflectiveOperationException {
    ToolExecutionRequest request = join.get(ToolExecutionRequest.class);
    InvocationContext context = join.find(InvocationContext.class);
    String tool = String.valueOf(request.name());
    String text = request.arguments();
    Sent sent = engine.capture().read(text);
    ToolExecutionRequest clean = Tools.without(request, sent);
    Call call = Call.of(Dialogue.SOURCE, tool, request.id(), sent);
    if (runner instanceof DefaultToolExecutor typed
        && (text == null || text.length() <= Capture.MAX_ARGUMENT_CHARS)) {
      Sent repaired = declaredTypes.withRepairedDeliberation(sent, engine.capture());
      call =
          Call.of(Dialogue.SOURCE, tool, request.id(), repaired)
              .judgedAs(declaredTypes.received(typed, clean, context));
    }
    // An MCP executor may rename the tool on its way to the client; any other keeps the name.
    String step = runner.getClass().getName().startsWith(MCP) ? MCP : "executor of " + tool;
    call = call.atLayer(join.owner(), entering ? step : null);
    if (Dialogue.of(context) == null) {
      call = call.askedIn(Style.INLINE);
    }
    Admission admission = engine.gate().enter(call, Dialogue.scope(engine, request, context));
    if (admission instanceof Admission.Refused refused) {
      var result =
          ToolExecutionResult.builder()
              .isError(true)
              .resultText(refused.refusal().message())
              .build();
      join.skip(isAsync ? CompletableFuture.completedFuture(result) : result);
      return null;
    }
    Passage passage = (Passage) admission;
    if (runner instanceof DefaultToolExecutor typed) {
      passage.willInvoke(declaredTypes.method(typed).getName(), true);
    } else {
      passage.willInvoke(step, false);
    }
    join.replace(request, clean);
    join.hold(passage.enter());
    join.onThrow(passage::threw);
    join.onReturn(result -> settle(passage, result));
    return passage;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // the framework keeps the future that it made
  private static @Nullable Object settle(Passage passage, @Nullable Object result) {
    if (result instanceof CompletableFuture<?> pending) {
      pending.whenComplete(
          (value, error) -> {
            if (error == null) {
              settle(passage, value);
            } else {
              passage.threw(error);
            }
          });
    } else if (result instanceof ToolExecutionResult done) {
      String text = text(done);
      passage.settle(done.isError() ? Outcome.failure(text) : Outcome.success(text));
    } else {
      passage.returned(result);
    }
    return result;
  }

  private static @Nullable String text(ToolExecutionResult result) {
    try {
      return result.resultText();
    } catch (RuntimeException notText) {
      return JavaValues.summary(result.result());
    }
  }
}
