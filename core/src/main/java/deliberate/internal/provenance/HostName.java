package deliberate.internal.provenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.UnknownHostException;

/** This machine's name, which in a container is the container's or the pod's. */
public final class HostName {
  public static final String NAME = find();

  private HostName() {}

  /** The JDK's way comes last, since it waits for a name server and starts the network stack. */
  private static String find() {
    try (InputStream linux = new FileInputStream("/proc/sys/kernel/hostname")) {
      return new String(linux.readAllBytes(), UTF_8).strip();
    } catch (IOException notLinux) {
      String windows = System.getenv("COMPUTERNAME");
      try {
        return windows != null ? windows : InetAddress.getLocalHost().getHostName();
      } catch (UnknownHostException e) {
        return "unknown";
      }
    }
  }
}
