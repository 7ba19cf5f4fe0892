package deliberate.internal.agent.springai.hook;

import deliberate.api.Registration;
import deliberate.internal.agent.weave.WeakIdentityMap;
import deliberate.internal.call.Call;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.method.MethodToolCallback;

/** For the hooks of a framework that wraps callbacks as its tools, and its tools as callbacks. */
public final class WrappedCallbacks {
  /** Knows the callbacks that stand for another framework's tools. */
  public interface ToolReader {
    /** Adds the tool's types and other name, if the callback is one of those. */
    Call describe(Call call, Object callback, String input) throws ReflectiveOperationException;
  }

  private static final WeakIdentityMap<String, Boolean> FAILURES = new WeakIdentityMap<>();
  private static volatile ToolReader reader = (call, callback, input) -> call;
  private static @Nullable SpringAiArguments declaredTypes;

  private WrappedCallbacks() {}

  public static void readToolsWith(ToolReader other) {
    reader = other;
  }

  static ToolReader reader() {
    return reader;
  }

  /** Says that this very text, which a callback is about to return, reports a failure. */
  public static void reportsFailure(String result) {
    FAILURES.put(result, true);
  }

  static boolean isFailure(@Nullable String result) {
    return FAILURES.get(result) != null;
  }

  /** Adds the callback's types and its name on its server. Null if that would be a third name. */
  public static @Nullable Call describe(Call call, Object wrapped, String input)
      throws ReflectiveOperationException {
    ToolCallback callback = (ToolCallback) wrapped;
    var mcp = McpToolNamesHook.find(callback, callback.getToolDefinition().name());
    Call typed = call.judgedAs(declaredTypes().received(callback, input, call.sent().arguments()));
    if (mcp == null) {
      return typed;
    }
    if (mcp.onServer().equals(call.serverName())) {
      return typed.on(mcp.server());
    }
    return call.serverName() == null ? typed.withServerName(mcp.onServer()).on(mcp.server()) : null;
  }

  /** The name of the method behind a {@code @Tool}. */
  public static @Nullable String method(Object callback) throws ReflectiveOperationException {
    return callback instanceof MethodToolCallback typed
        ? declaredTypes().method(typed).getName()
        : null;
  }

  /** Lets this input by the callback's backstop, once. */
  public static Registration judged(Object callback, String input) {
    return ToolCallbackHook.judged((ToolCallback) callback, input);
  }

  private static synchronized SpringAiArguments declaredTypes()
      throws ReflectiveOperationException {
    if (declaredTypes == null) {
      declaredTypes = new SpringAiArguments();
    }
    return declaredTypes;
  }
}
