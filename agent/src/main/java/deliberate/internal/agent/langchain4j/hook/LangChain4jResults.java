package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.call.JavaResults;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import deliberate.internal.value.JavaValues;
import dev.langchain4j.service.tool.ToolExecutionResult;
import org.jspecify.annotations.Nullable;

/** The result of an executor or dispatcher. */
enum LangChain4jResults implements ResultFormat {
  FORMAT,

  /** For {@code ToolExecutor.execute}, whose text has no mark for an error. */
  TEXT;

  @Override
  public ToolResult read(@Nullable Object result) {
    if (result instanceof ToolExecutionResult done) {
      return done.isError() ? ToolResult.failure(text(done)) : ToolResult.success(text(done));
    }
    return JavaResults.SUMMARY.read(result);
  }

  @Override
  public Object write(ToolResult replacement, @Nullable Object original) {
    if (this == TEXT) {
      return replacement.text();
    }
    return ToolExecutionResult.builder()
        .isError(replacement.isError())
        .resultText(replacement.text())
        .build();
  }

  private static @Nullable String text(ToolExecutionResult result) {
    try {
      return result.resultText();
    } catch (RuntimeException notText) {
      return JavaValues.summary(result.result());
    }
  }
}
