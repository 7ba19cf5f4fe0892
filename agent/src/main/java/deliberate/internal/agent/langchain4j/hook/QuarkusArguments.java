package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.agent.weave.PrivateMembers;
import deliberate.internal.policy.Arguments;
import deliberate.internal.value.JavaValues;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Asks the mapper that Quarkus generated for a {@code @Tool} method what it will receive.
 * LangChain4j's own loop meets these executors too, in a token stream.
 */
final class QuarkusArguments implements ToolSignatures {
  private static final String TOOL = "io.quarkiverse.langchain4j.runtime.tool.";

  private final Class<?> type;
  private final Class<?> metadata = Class.forName(TOOL + "ToolInvoker$MethodMetadata");
  private final Method metadataOf = Class.forName(TOOL + "ToolInvoker").getMethod("methodMetadata");
  private final Method positions = metadata.getMethod("getNameToParamPosition");
  private final List<Method> injected =
      List.of(
          metadata.getMethod("getMemoryIdParamPosition"),
          metadata.getMethod("getInvocationParamsParamPosition"));
  private final Field settings;
  private final Method methodName;
  private final Method invoker;
  private final Method prepare;

  private QuarkusArguments(Class<?> type) throws ReflectiveOperationException {
    this.type = type;
    settings = PrivateMembers.field(type, "context");
    methodName = settings.getType().getMethod("methodName");
    invoker = PrivateMembers.method(type, "createInvokerInstance");
    prepare =
        PrivateMembers.method(
            type,
            "prepareArguments",
            ToolExecutionRequest.class,
            metadata,
            InvocationContext.class);
  }

  /** Null in a host that has no Quarkus. */
  static @Nullable QuarkusArguments find() throws ReflectiveOperationException {
    Class<?> type;
    ClassLoader host = QuarkusArguments.class.getClassLoader();
    try {
      type = Class.forName(TOOL + "QuarkusToolExecutor", false, host);
    } catch (ClassNotFoundException noQuarkus) {
      return null;
    }
    return new QuarkusArguments(type);
  }

  @Override
  public Class<?> executorClass() {
    return type;
  }

  @Override
  public String methodName(Object executor) throws ReflectiveOperationException {
    return (String) methodName.invoke(settings.get(executor));
  }

  @Override
  public Arguments received(
      Object executor, ToolExecutionRequest request, @Nullable InvocationContext context)
      throws ReflectiveOperationException {
    Object method = metadataOf.invoke(invoker.invoke(executor));
    @Nullable Object[] values;
    try {
      values = (Object[]) prepare.invoke(executor, request, method, context);
    } catch (InvocationTargetException rejected) {
      return new Arguments.Unreadable("they do not fit the tool's parameters");
    }
    String[] names = new String[values.length];
    ((Map<?, ?>) positions.invoke(method))
        .forEach((name, position) -> names[(Integer) position] = (String) name);
    for (Method position : injected) {
      if (position.invoke(method) instanceof Integer index) {
        values[index] = null;
      }
    }
    return JavaValues.judged(List.of(names), values);
  }
}
