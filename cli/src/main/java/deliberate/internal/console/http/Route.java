package deliberate.internal.console.http;

import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A method and path, who may ask for it, the tab that it is shown under, and what answers.
 *
 * @param maxBytes the longest form that it takes, as sent
 */
public record Route(
    String method, Pattern path, Access access, @Nullable Tab tab, int maxBytes, Handler handler) {
  private static final int USUAL_MAX_BYTES = 64 * 1024;

  /** Who may ask. */
  public enum Access {
    ANYONE,
    /** Anyone on a loopback console; elsewhere whoever is signed in. It changes nothing. */
    READER,
    SIGNED_IN,
    APPROVER
  }

  /** Answers a request that has passed every check. It may throw a {@link ErrorPageException}. */
  public interface Handler {
    void answer(ConsoleExchange exchange) throws IOException;
  }

  /**
   * A page. The path is a regular expression, whose groups are {@link ConsoleExchange#segment}s.
   */
  public static Route get(String path, Handler handler) {
    return new Route("GET", Pattern.compile(path), Access.READER, null, 0, handler);
  }

  /** A change. Its form must hold {@code console/csrf.jte}. */
  public static Route post(String path, Handler handler) {
    return new Route(
        "POST", Pattern.compile(path), Access.APPROVER, null, USUAL_MAX_BYTES, handler);
  }

  public Route openTo(Access who) {
    return new Route(method, path, who, tab, maxBytes, handler);
  }

  public Route under(Tab current) {
    return new Route(method, path, access, current, maxBytes, handler);
  }

  public Route taking(int bytes) {
    return new Route(method, path, access, tab, bytes, handler);
  }
}
