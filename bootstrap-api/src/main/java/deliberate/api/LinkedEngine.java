package deliberate.api;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Deliberate} asks of the JVM's engine. The code that finds the engine is built on this
 * package's types, so this package knows it only by name.
 */
interface LinkedEngine {
  boolean attach(@Nullable Path jar, @Nullable Path config);

  Run startRun(String task);

  @Nullable Run currentRun();

  Verdict evaluate(ToolCall call);

  Registration addRule(Rule rule);

  Approvals approvals();

  String instructions();

  static LinkedEngine create() {
    try {
      Class<?> dispatcher = Class.forName("deliberate.internal.link.ApiDispatcher");
      return (LinkedEngine)
          Proxy.newProxyInstance(
              LinkedEngine.class.getClassLoader(),
              new Class<?>[] {LinkedEngine.class},
              (InvocationHandler) dispatcher.getConstructor().newInstance());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("a class of Deliberate's API is missing from its jar", e);
    }
  }
}
