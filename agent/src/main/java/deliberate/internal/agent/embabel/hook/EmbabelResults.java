package deliberate.internal.agent.embabel.hook;

import static deliberate.internal.agent.embabel.hook.EmbabelObjects.find;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.get;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.is;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.text;
import static deliberate.internal.agent.embabel.hook.EmbabelObjects.type;

import deliberate.api.Outcome;
import deliberate.internal.call.ResultFormat;
import deliberate.internal.call.ToolResult;
import java.util.List;
import kotlin.Pair;
import org.jspecify.annotations.Nullable;

/** A {@code Tool.Result}, and the exceptions with which a tool steers its agent. */
class EmbabelResults implements ResultFormat {
  private static final String RESULT = "agent.api.tool.Tool$Result$";

  private final EmbabelCall call;

  EmbabelResults(EmbabelCall call) {
    this.call = call;
  }

  static Object success(String text) throws ReflectiveOperationException {
    return type(RESULT + "Text").getConstructor(String.class).newInstance(text);
  }

  static Object error(String text) throws ReflectiveOperationException {
    return type(RESULT + "Error")
        .getConstructor(String.class, Throwable.class)
        .newInstance(text, null);
  }

  static boolean isError(@Nullable Object result) throws ClassNotFoundException {
    return is(result, RESULT + "Error");
  }

  /** A result beside the text that the model is shown, as the loop's dispatcher returns it. */
  static Object shown(Object result) throws ReflectiveOperationException {
    String text =
        isError(result) ? "Error: " + text(result, "getMessage") : text(result, "getContent");
    return new Pair<>(result, text);
  }

  @Override
  public ToolResult read(@Nullable Object result) throws ReflectiveOperationException {
    if (isError(result)) {
      return ToolResult.failure(text(result, "getMessage"));
    }
    String content = (String) find(result, "getContent");
    return call.failed() ? ToolResult.failure(content) : ToolResult.success(content);
  }

  @Override
  public Object write(ToolResult replacement, @Nullable Object original)
      throws ReflectiveOperationException {
    if (replacement.isError()) {
      return error(replacement.text());
    }
    // The artifact is for the application, and no model is shown it.
    return is(original, RESULT + "WithArtifact")
        ? type(RESULT + "WithArtifact")
            .getConstructor(String.class, Object.class)
            .newInstance(replacement.text(), get(original, "getArtifact"))
        : success(replacement.text());
  }

  @Override
  public ToolResult readError(Throwable thrown) {
    if (isA(thrown, "agent.core.ReplanRequestedException")) {
      return new ToolResult(Outcome.success("The tool asked for a new plan"), List.of(), null);
    }
    return isSignal(thrown)
        ? ToolResult.unknown("The tool raised " + thrown.getClass().getSimpleName())
        : ToolResult.failure(thrown);
  }

  @Override
  public Throwable writeError(ToolResult replacement, Throwable original) {
    return isSignal(original) && original instanceof RuntimeException signal
        ? signal
        : ResultFormat.super.writeError(replacement, original);
  }

  private static boolean isSignal(Throwable thrown) {
    return isA(thrown, "agent.api.tool.ToolControlFlowSignal");
  }

  private static boolean isA(Throwable thrown, String type) {
    try {
      return is(thrown, type);
    } catch (ClassNotFoundException otherVersion) {
      return false;
    }
  }
}
