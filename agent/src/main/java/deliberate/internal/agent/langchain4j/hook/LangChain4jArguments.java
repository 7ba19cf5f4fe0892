package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.capture.Capture;
import deliberate.internal.capture.SentArguments;
import deliberate.internal.policy.Arguments;
import deliberate.internal.value.JavaValues;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolMemoryId;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.invocation.LangChain4jManaged;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks LangChain4j's own reader what a {@code @Tool} method will get, so that none can differ. */
final class LangChain4jArguments implements ToolSignatures {
  private static final String COMPENSATE_FOR = "dev.langchain4j.agent.tool.CompensateFor";

  private final Field originalMethod =
      PrivateMembers.field(DefaultToolExecutor.class, "originalMethod");
  private final Field methodToInvoke =
      PrivateMembers.field(DefaultToolExecutor.class, "methodToInvoke");
  private final Method prepare =
      PrivateMembers.method(
          DefaultToolExecutor.class,
          "prepareArguments",
          ToolExecutionRequest.class,
          InvocationContext.class);
  private final @Nullable Method renamed =
      PrivateMembers.optionalMethod(DefaultToolExecutor.class, "getName", Parameter.class);
  private final Method repair =
      PrivateMembers.method(
          Class.forName("dev.langchain4j.service.tool.ToolExecutionRequestUtil"),
          "argumentsAsMap",
          String.class);

  LangChain4jArguments() throws ReflectiveOperationException {}

  @Override
  public Class<?> executorClass() {
    return DefaultToolExecutor.class;
  }

  @Override
  public String methodName(Object executor) throws IllegalAccessException {
    return method(executor).getName();
  }

  /** Whether it hands the request of a call that has run to the method that undoes it. */
  boolean compensates(Object executor) throws IllegalAccessException {
    if (!knows(executor)) {
      return false;
    }
    Method invoked = (Method) methodToInvoke.get(executor);
    return !invoked.equals(method(executor))
        && Arrays.stream(invoked.getAnnotations())
            .anyMatch(mark -> mark.annotationType().getName().equals(COMPENSATE_FOR));
  }

  private Method method(Object executor) throws IllegalAccessException {
    return (Method) originalMethod.get(executor);
  }

  @Override
  public Arguments received(
      Object executor, ToolExecutionRequest request, @Nullable InvocationContext context)
      throws ReflectiveOperationException {
    Object[] values;
    try {
      values = (Object[]) prepare.invoke(executor, request, context);
    } catch (InvocationTargetException rejected) {
      return new Arguments.Unreadable("they do not fit the tool's parameters");
    }
    Parameter[] parameters = method(executor).getParameters();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < parameters.length; i++) {
      names.add(
          renamed == null ? parameters[i].getName() : (String) renamed.invoke(null, parameters[i]));
      values[i] = isInjected(parameters[i]) ? null : values[i];
    }
    return JavaValues.judged(names, values);
  }

  /** Text that only LangChain4j can read may still hold a deliberation. */
  SentArguments withRepairedDeliberation(SentArguments sent, Capture capture)
      throws IllegalAccessException {
    try {
      if (capture.asks()
          && sent.recorded() instanceof String raw
          && repair.invoke(null, raw) instanceof Map<?, ?> repaired) {
        SentArguments read = capture.read(JavaValues.arguments(repaired));
        return new SentArguments(raw, sent.arguments(), read.deliberation(), false);
      }
      return sent;
    } catch (InvocationTargetException | JavaValues.TooLargeException beyondRepair) {
      return sent;
    }
  }

  private static boolean isInjected(Parameter parameter) {
    Class<?> type = parameter.getType();
    return parameter.isAnnotationPresent(ToolMemoryId.class)
        || type == InvocationContext.class
        || InvocationParameters.class.isAssignableFrom(type)
        || LangChain4jManaged.class.isAssignableFrom(type);
  }
}
