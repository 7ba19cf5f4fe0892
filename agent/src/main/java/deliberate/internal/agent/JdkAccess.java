package deliberate.internal.agent;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Method;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The two JDK internals that the agent uses. They are opened to its own loader and no other. */
final class JdkAccess {
  /** The JDK uses slots 0 to 2, and runs the application's hooks to their end in slot 1. */
  private static final int SHUTDOWN_SLOT = 7;

  JdkAccess(Instrumentation instrumentation) {
    instrumentation.redefineModule(
        Object.class.getModule(),
        Set.of(),
        Map.of(),
        Map.of("java.lang", Set.of(JdkAccess.class.getModule())),
        Set.of(),
        Map.of());
  }

  /** Unlike appending to the boot class path, this needs no file and leaves class sharing on. */
  void defineInBootstrap(String name) throws IOException, ReflectiveOperationException {
    byte[] bytes;
    try (InputStream in =
        JdkAccess.class.getClassLoader().getResourceAsStream(name.replace('.', '/') + ".class")) {
      bytes = Objects.requireNonNull(in, name).readAllBytes();
    }
    Method define =
        ClassLoader.class.getDeclaredMethod(
            "defineClass1",
            ClassLoader.class,
            String.class,
            byte[].class,
            int.class,
            int.class,
            ProtectionDomain.class,
            String.class);
    define.setAccessible(true);
    define.invoke(null, null, name, bytes, 0, bytes.length, null, null);
  }

  /** Runs a task after the host's shutdown hooks, during which its tools may still be finishing. */
  void afterShutdownHooks(Runnable task) {
    try {
      Method add =
          Class.forName("java.lang.Shutdown")
              .getDeclaredMethod("add", int.class, boolean.class, Runnable.class);
      add.setAccessible(true);
      add.invoke(null, SHUTDOWN_SLOT, false, task);
    } catch (ReflectiveOperationException slotTaken) {
      Runtime.getRuntime().addShutdownHook(new Thread(task, "deliberate-seal"));
    }
  }
}
