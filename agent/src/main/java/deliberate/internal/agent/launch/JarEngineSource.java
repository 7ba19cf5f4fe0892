package deliberate.internal.agent.launch;

import deliberate.internal.link.EngineApi;
import deliberate.internal.link.EngineSource;
import java.util.Objects;

/** The engine for an application that has {@code deliberate.jar} on its class path only. */
public final class JarEngineSource implements EngineSource {
  @Override
  public EngineApi start() {
    try {
      return (EngineApi)
          Objects.requireNonNull(
              Launcher.call("deliberate.internal.agent.AgentStartup", "library", EngineApi.class));
    } catch (RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IllegalStateException("deliberate.jar cannot be read: " + e, e);
    }
  }
}
