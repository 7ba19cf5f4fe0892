package deliberate.internal.link;

import deliberate.api.Registration;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the agent's engine, else a library's. */
public final class EngineLink {
  private static final String BRIDGE = "deliberate.internal.agent.bridge.Bridge";

  private static final String NO_ENGINE =
      "Deliberate has no engine: start the JVM with -javaagent:deliberate.jar,"
          + " or add deliberate:core to the class path";
  private static final ThreadLocal<@Nullable EngineApi> LENT = new ThreadLocal<>();

  private static volatile @Nullable EngineApi agent;
  private static @Nullable EngineApi library;

  private EngineLink() {}

  /** Has this thread use the given engine, until it closes the result. */
  public static Registration lend(EngineApi engine) {
    EngineApi earlier = LENT.get();
    LENT.set(engine);
    return () -> LENT.set(earlier);
  }

  /** Does some work with this engine lent, as the CLI and console do, which own theirs. */
  public static <T> T using(EngineApi engine, Supplier<T> work) {
    try (Registration unused = lend(engine)) {
      return work.get();
    }
  }

  public static EngineApi engine() {
    EngineApi lent = LENT.get();
    if (lent != null) {
      return lent;
    }
    EngineApi found = agent;
    if (found == null) {
      // Asked again each time, since an agent may attach late.
      found = findAgent();
      agent = found;
    }
    return found != null ? found : library();
  }

  @SuppressWarnings("unchecked")
  static @Nullable EngineApi findAgent() {
    try {
      Object engines = Class.forName(BRIDGE, true, null).getMethod("engines").invoke(null);
      return engines == null
          ? null
          : (EngineApi) ((Function<Class<?>, Object>) engines).apply(EngineApi.class);
    } catch (ClassNotFoundException noAgent) {
      return null;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the Deliberate agent is present but cannot be reached", e);
    }
  }

  static synchronized boolean hasStartedLibrary() {
    return library != null;
  }

  private static synchronized EngineApi library() {
    if (library == null) {
      var sources = ServiceLoader.load(EngineSource.class, EngineLink.class.getClassLoader());
      library = sources.findFirst().orElseThrow(() -> new IllegalStateException(NO_ENGINE)).start();
    }
    return library;
  }
}
