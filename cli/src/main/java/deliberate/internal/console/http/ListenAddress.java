package deliberate.internal.console.http;

import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the console listens, and so whom it trusts.
 *
 * @param front the origin of a reverse proxy before it, as a browser spells it
 */
public record ListenAddress(InetSocketAddress socket, @Nullable String front) {
  private static final Pattern LOOPBACK_HOST =
      Pattern.compile(
          "(localhost|127(\\.\\d{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)])(:\\d{1,5})?",
          Pattern.CASE_INSENSITIVE);

  /** Throws {@code IllegalArgumentException}, naming the option, for what cannot be used. */
  public static ListenAddress of(String host, int port, @Nullable String url) {
    if (port < 0 || port > 65_535) {
      throw new IllegalArgumentException("--port is " + port + "; give one from 0 to 65535");
    }
    InetSocketAddress socket = new InetSocketAddress(host.strip(), port);
    if (socket.isUnresolved()) {
      throw new IllegalArgumentException("--host \"" + host + "\" is not a known name or address");
    }
    return new ListenAddress(socket, url == null ? null : origin(url));
  }

  /** Whether only this machine can reach it, so that reading needs no sign-in. */
  public boolean isPrivate() {
    return front == null && socket.getAddress().isLoopbackAddress();
  }

  boolean isSecure() {
    return front != null && front.startsWith("https:");
  }

  public boolean isExposedInClear() {
    return !isSecure() && !socket.getAddress().isLoopbackAddress();
  }

  /** Another site can point its own name at loopback, and read whatever needs no sign-in. */
  boolean takesHost(String host) {
    return !isPrivate() || LOOPBACK_HOST.matcher(host).matches();
  }

  boolean isOwnOrigin(String origin, String host) {
    return origin.equals(front)
        || origin.equalsIgnoreCase("http://" + host)
        || origin.equalsIgnoreCase("https://" + host);
  }

  /** With no slash at the end. */
  public String url(int boundPort) {
    if (front != null) {
      return front;
    }
    String host =
        socket.getAddress().isAnyLocalAddress()
            ? "localhost"
            : socket.getAddress().getHostAddress();
    return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + boundPort;
  }

  private static String origin(String url) {
    String clean = url.strip().toLowerCase(Locale.ROOT);
    if (!clean.matches("https?://[a-z0-9.:\\[\\]-]+/?") || URI.create(clean).getHost() == null) {
      throw new IllegalArgumentException(
          "--url \"" + url + "\" must be like https://console.example.com, with no path");
    }
    return clean.replaceFirst(clean.startsWith("https") ? "(:443)?/?$" : "(:80)?/?$", "");
  }
}
