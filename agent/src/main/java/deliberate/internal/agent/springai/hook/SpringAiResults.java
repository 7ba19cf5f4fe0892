package deliberate.internal.agent.springai.hook;

import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.execution.ToolExecutionException;

/** The text that a callback returns, and the exception that Spring AI shows the model. */
enum SpringAiResults implements ResultFormat {
  FORMAT;

  /**
   * Our own words as a result. They are a JSON string, as a {@code @Tool} method's are, because
   * some models' clients parse every result as JSON.
   */
  static String of(String text) {
    return Json.write(text);
  }

  @Override
  public ToolResult read(@Nullable Object result) {
    String text = SpringAiMessages.result((String) result);
    return WrappedCallbacks.isFailure((String) result)
        ? ToolResult.failure(text)
        : ToolResult.success(text);
  }

  @Override
  public Object write(ToolResult replacement, @Nullable Object original) {
    String text = replacement.text();
    // What was JSON stays JSON.
    boolean quote =
        original instanceof String was
            && (was.startsWith("\"")
                || (replacement.masker() == null && isJson(was) && !isJson(text))
                || (replacement.masker() != null && text.startsWith("[masked-") && isJson(was)));
    return quote ? of(text) : text;
  }

  private static boolean isJson(String text) {
    try {
      Json.parse(text);
      return true;
    } catch (JsonException plainText) {
      return false;
    }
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
