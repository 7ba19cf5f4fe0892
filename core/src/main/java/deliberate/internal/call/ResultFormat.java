package deliberate.internal.call;

import org.jspecify.annotations.Nullable;

/** Translates the results of one way in. It meets no future or stream: the gate opens those. */
public interface ResultFormat {
  ToolResult read(@Nullable Object result) throws ReflectiveOperationException;

  /**
   * What the caller gets in place of a result. If this throws, the caller gets an error.
   *
   * @param original null for a refusal, which a framework is given as an error result
   */
  @Nullable Object write(ToolResult replacement, @Nullable Object original)
      throws ReflectiveOperationException;

  default ToolResult readError(Throwable thrown) {
    return ToolResult.failure(thrown);
  }

  /** What is thrown in place of a tool's exception. The original is no cause, or it would leak. */
  default Throwable writeError(ToolResult replacement, Throwable original) {
    return new IllegalStateException(replacement.text());
  }
}
