package deliberate.internal.link;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Starts the agent in a running JVM. It names its helpers only as text, so none is required. */
final class Attachment {
  private static final String LAUNCHER = "deliberate.internal.agent.launch.Launcher";
  private static final String BYTE_BUDDY = "net.bytebuddy.agent.ByteBuddyAgent";

  private Attachment() {}

  /** With no jar, it is looked for on the class path. False if the JVM has the agent already. */
  static synchronized boolean attach(@Nullable Path jar, @Nullable Path config) {
    if (EngineLink.findAgent() != null) {
      return false;
    }
    if (EngineLink.hasStartedLibrary()) {
      throw new IllegalStateException(
          "Deliberate is already running without the agent, and its runs and rules would be left"
              + " behind: call Deliberate.attach before any other use of the API");
    }
    try {
      Class<?> launcher =
          jar == null
              ? find(LAUNCHER, "add deliberate:agent to the class path, or name deliberate.jar")
              : launcherIn(jar);
      var install =
          find(BYTE_BUDDY, "add net.bytebuddy:byte-buddy-agent to the class path")
              .getMethod("install");
      launcher
          .getMethod("agentmain", String.class, install.getReturnType())
          .invoke(null, config == null ? null : config.toString(), install.invoke(null));
      return true;
    } catch (InvocationTargetException e) {
      Throwable cause = e.getTargetException();
      throw new IllegalStateException("Deliberate cannot attach: " + cause.getMessage(), cause);
    } catch (ReflectiveOperationException | IOException e) {
      throw new IllegalStateException("Deliberate cannot attach: " + e, e);
    }
  }

  private static Class<?> find(String name, String fix) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("Deliberate cannot attach: " + fix, e);
    }
  }

  /** The loader stays open, as the agent lasts as long as the JVM. */
  private static Class<?> launcherIn(Path jar) throws IOException {
    URL[] path = {jar.toUri().toURL()};
    try {
      return new URLClassLoader(path, ClassLoader.getPlatformClassLoader()).loadClass(LAUNCHER);
    } catch (ClassNotFoundException e) {
      String cause = Files.exists(jar) ? " is not deliberate.jar" : " does not exist";
      throw new IllegalStateException("Deliberate cannot attach: " + jar + cause, e);
    }
  }
}
