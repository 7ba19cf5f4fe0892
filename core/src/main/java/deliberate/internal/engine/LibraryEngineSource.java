package deliberate.internal.engine;

import deliberate.internal.config.ConfigLoader;
import deliberate.internal.link.EngineApi;
import deliberate.internal.link.EngineSource;

/** The engine of an application that has {@code core} on its class path and no agent. */
public final class LibraryEngineSource implements EngineSource {
  @Override
  public EngineApi start() {
    return startEngine().api(EngineSource.class);
  }

  /** Starts an engine from the usual config, to be closed when the JVM ends. */
  public static Engine startEngine() {
    Engine engine = Engine.start(ConfigLoader.find(null));
    if (!engine.config().methods().isEmpty()) {
      String warning =
          "the entries under methods: guard nothing, since this JVM was started without -javaagent:deliberate.jar";
      engine.notices().warnOnce("no agent", warning);
    }
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(engine::close, "deliberate-seal"));
    } catch (IllegalStateException shuttingDown) {
      // A closed engine seals each late call by itself.
      engine.close();
    }
    return engine;
  }
}
