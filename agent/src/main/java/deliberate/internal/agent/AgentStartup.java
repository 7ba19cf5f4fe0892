package deliberate.internal.agent;

import deliberate.internal.agent.link.ApiTranslator;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.engine.LibraryEngineSource;
import deliberate.internal.notice.Notices;
import deliberate.internal.signing.KeyFileException;
import deliberate.internal.store.StoreException;
import deliberate.internal.yaml.ConfigException;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** What the launcher calls. */
public final class AgentStartup {
  private static final String BRIDGE = "deliberate.internal.agent.bridge.Bridge";

  private AgentStartup() {}

  /** A guard that cannot start ends the JVM before {@code main}, with a message and no dump. */
  public static void premain(@Nullable String config, Instrumentation instrumentation) {
    try {
      attach(config, instrumentation);
    } catch (ConfigException | KeyFileException | StoreException.Misconfigured e) {
      System.err.println(e.getMessage());
      Runtime.getRuntime().halt(2);
    } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
      Notices.toStderr().say("cannot start: " + e);
      Runtime.getRuntime().halt(2);
    }
  }

  /** Does nothing if this JVM has the agent already, from this jar or another. */
  public static synchronized void attach(@Nullable String config, Instrumentation instrumentation)
      throws IOException, ReflectiveOperationException {
    if (isInstalled()) {
      return;
    }
    Engine engine =
        Engine.start(ConfigLoader.find(config == null || config.isBlank() ? null : config));
    JdkAccess jdk = new JdkAccess(instrumentation);
    jdk.defineInBootstrap(BRIDGE);
    jdk.defineInBootstrap(BRIDGE + "$Frame");
    InstalledAgent.install(engine, jdk, instrumentation);
  }

  /** An engine with no hooks, as the given copy of {@code EngineApi}. */
  public static Object library(Class<?> engineApi) {
    return ApiTranslator.export(LibraryEngineSource.startEngine().api(engineApi), engineApi);
  }

  private static boolean isInstalled() {
    try {
      Class.forName(BRIDGE, false, null);
      return true;
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
