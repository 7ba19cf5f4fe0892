package deliberate.internal.link;

/** Starts an engine where there is no agent. Found by {@link java.util.ServiceLoader}. */
public interface EngineSource {
  EngineApi start();
}
