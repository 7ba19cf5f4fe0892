package deliberate.internal.postgres.server;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;

/** Ports for servers that must be told theirs before they start. */
public final class Ports {
  private static final int LOWEST = 11_000;

  /** From here up, the system may give a port to any other test's socket while it is not in use. */
  private static final int FIRST_EPHEMERAL = 32_768;

  private Ports() {}

  public static int free() throws IOException {
    while (true) {
      int port = ThreadLocalRandom.current().nextInt(LOWEST, FIRST_EPHEMERAL);
      try (ServerSocket free = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
        return free.getLocalPort();
      } catch (BindException taken) {
        // Try another.
      }
    }
  }
}
