package deliberate.internal.agent.springai.hook;

import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.json.Json;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.execution.ToolExecutionException;

/** The text that a callback returns, and the exception that Spring AI shows the model. */
enum SpringAiResults implements ResultFormat {
  FORMAT;

  @Override
  public ToolResult read(@Nullable Object result) {
    return ToolResult.success(SpringAiMessages.result((String) result));
  }

  @Override
  public Object write(ToolResult replacement, @Nullable Object original) {
    boolean wasQuoted = original instanceof String text && text.startsWith("\"");
    return wasQuoted ? Json.write(replacement.text()) : replacement.text();
  }

  @Override
  public ToolResult readError(Throwable thrown) {
    Throwable cause = thrown instanceof ToolExecutionException ? thrown.getCause() : null;
    return ToolResult.failure(cause == null ? thrown : cause);
  }

  @Override
  public RuntimeException writeError(ToolResult replacement, Throwable original) {
    RuntimeException error = new IllegalStateException(replacement.text());
    return original instanceof ToolExecutionException own
        ? new ToolExecutionException(own.getToolDefinition(), error)
        : error;
  }
}
