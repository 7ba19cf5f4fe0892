package deliberate.internal.call;

import deliberate.api.Outcome;
import deliberate.internal.value.JavaValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The results of the application's own code. They keep their type, so only text is replaceable. */
public enum JavaResults implements ResultFormat {
  /** Reads only as much as a record shows. */
  SUMMARY,
  WHOLE;

  @Override
  public ToolResult read(@Nullable Object result) {
    Outcome outcome = Outcome.success(JavaValues.summary(result));
    if (this == SUMMARY || result == null || result instanceof String) {
      return ToolResult.of(outcome);
    }
    JavaValues.Text whole = JavaValues.whole(result);
    return new ToolResult(outcome, List.of(whole.text()), whole.unread());
  }

  @Override
  public Object write(ToolResult replacement, @Nullable Object original) {
    if (replacement.isError()) {
      throw new IllegalStateException(replacement.text());
    }
    if (!(original instanceof String)) {
      throw new IllegalStateException(
          "The tool ran, but its result is withheld: it must be changed, and is not text");
    }
    return replacement.text();
  }
}
