package deliberate.internal.agent.langchain4j.hook;

import deliberate.internal.policy.Arguments;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import org.jspecify.annotations.Nullable;

/** Knows the Java methods behind one kind of executor. */
interface ToolSignatures {
  /** The framework's class whose own code calls the method. */
  Class<?> executorClass();

  default boolean knows(Object executor) {
    return executorClass().isInstance(executor);
  }

  String methodName(Object executor) throws ReflectiveOperationException;

  /** What the method will receive, by the executor's own reading of the request. */
  Arguments received(
      Object executor, ToolExecutionRequest request, @Nullable InvocationContext context)
      throws ReflectiveOperationException;
}
