package deliberate.internal.agent.adk.hook;

import deliberate.internal.agent.genai.hook.GeminiContents;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The map that an ADK tool answers with. */
enum AdkResults implements ResultFormat {
  FORMAT;

  /** The exceptions behind answers that say only "An internal error occurred." */
  private static final WeakIdentityMap<Object, ToolResult> HIDDEN = new WeakIdentityMap<>();

  static Map<String, Object> error(String message) {
    return Map.of("error", message);
  }

  static void hides(Map<String, Object> answer, Throwable thrown) {
    HIDDEN.put(answer, ToolResult.failure(thrown));
  }

  @Override
  public ToolResult read(@Nullable Object result) {
    ToolResult hidden = HIDDEN.get(result);
    if (hidden != null) {
      return hidden;
    }
    return GeminiContents.result(
        result instanceof Map<?, ?> answer ? answer : Collections.singletonMap("result", result));
  }

  /** The model is never shown a hidden exception, so nor is it shown a changed copy. */
  @Override
  public @Nullable Object write(ToolResult replacement, @Nullable Object original) {
    Map<?, ?> answer = original instanceof Map<?, ?> map ? map : null;
    // An empty answer is how a long-running tool says that its result will come later.
    return HIDDEN.get(original) != null || (answer != null && answer.isEmpty())
        ? original
        : GeminiContents.response(replacement, answer);
  }
}
