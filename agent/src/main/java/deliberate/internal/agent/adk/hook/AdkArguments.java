package deliberate.internal.agent.adk.hook;

import com.google.adk.agents.InvocationContext;
import com.google.adk.tools.Annotations;
import com.google.adk.tools.BaseTool;
import com.google.adk.tools.FunctionTool;
import com.google.adk.tools.ToolContext;
import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.policy.Arguments;
import deliberate.internal.value.JavaValues;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks a {@code FunctionTool} what its method will get, so that none can differ. */
final class AdkArguments {
  private static final Method BUILD =
      member("buildArguments", Map.class, ToolContext.class, InvocationContext.class);
  private static final Method NEEDS_CONFIRMATION = member("requireConfirmation");

  private AdkArguments() {}

  /** Whether {@code runAsync} is ADK's own. A subclass's may change the arguments first. */
  static boolean isPlainFunction(@Nullable BaseTool tool) {
    try {
      return tool instanceof FunctionTool
          && tool.getClass().getMethod("runAsync", Map.class, ToolContext.class).getDeclaringClass()
              == FunctionTool.class;
    } catch (NoSuchMethodException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  /** Whether it runs nothing until the user has confirmed the call. */
  static boolean needsConfirmation(@Nullable BaseTool tool) {
    try {
      return tool instanceof FunctionTool && (Boolean) NEEDS_CONFIRMATION.invoke(tool);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  static Arguments received(FunctionTool tool, Map<String, Object> args)
      throws IllegalAccessException {
    Object[] values;
    try {
      // With no contexts, the parameters that ADK fills in are null, and so are left out.
      values = (Object[]) BUILD.invoke(tool, args, null, null);
    } catch (InvocationTargetException rejected) {
      return new Arguments.Unreadable("they do not fit the tool's parameters");
    }
    return JavaValues.judged(
        Arrays.stream(tool.func().getParameters()).map(AdkArguments::name).toList(), values);
  }

  private static String name(Parameter parameter) {
    Annotations.Schema schema = parameter.getAnnotation(Annotations.Schema.class);
    return schema == null || schema.name().isEmpty() ? parameter.getName() : schema.name();
  }

  private static Method member(String name, Class<?>... parameters) {
    try {
      return PrivateMembers.method(FunctionTool.class, name, parameters);
    } catch (NoSuchMethodException e) {
      throw new LinkageError(e.toString(), e);
    }
  }
}
