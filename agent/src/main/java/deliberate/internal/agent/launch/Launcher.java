package deliberate.internal.agent.launch;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** The jar's entry points. Each hands over to code in the isolated loader. */
public final class Launcher {
  private static final String AGENT = "deliberate.internal.agent.AgentStartup";

  private Launcher() {}

  public static void premain(@Nullable String config, Instrumentation instrumentation)
      throws Exception {
    call(AGENT, "premain", config, instrumentation);
  }

  public static void agentmain(@Nullable String config, Instrumentation instrumentation)
      throws Exception {
    call(AGENT, "attach", config, instrumentation);
  }

  public static void main(String[] args) throws Exception {
    Thread.currentThread().setContextClassLoader(IsolatedLoader.get());
    Object status = call("deliberate.internal.cli.Cli", "run", (Object) args);
    System.exit(status instanceof Integer code ? code : 1);
  }

  /** Calls the one public static method that has this name and this many parameters. */
  static @Nullable Object call(String className, String name, @Nullable Object... args)
      throws Exception {
    for (var method : Class.forName(className, true, IsolatedLoader.get()).getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == args.length) {
        try {
          return method.invoke(null, args);
        } catch (InvocationTargetException e) {
          throw e.getCause() instanceof Exception cause ? cause : e;
        }
      }
    }
    throw new NoSuchMethodException(className + "." + name);
  }
}
