package deliberate.internal.console.http;

import deliberate.internal.config.ConsoleConfig.User;
import deliberate.internal.console.http.Route.Access;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The checks that stand between every request and its route. */
public record RequestFilter(
    ListenAddress address, SignInSessions sessions, SignInThrottle throttle, String cookieName) {
  private static final String BEARER = "Bearer ";
  private static final List<String> OWN_SITES = List.of("", "same-origin", "none");

  /** Refuses what another site made a browser send. */
  public void screen(ConsoleExchange exchange) {
    String host = exchange.header("Host");
    if (!address.takesHost(host)) {
      throw new ErrorPageException(
          403,
          "That is not this console's address",
          "Open it as localhost or 127.0.0.1. Behind a reverse proxy, start it with --url.");
    }
    String origin = exchange.header("Origin");
    if (exchange.isChange()
        && !(OWN_SITES.contains(exchange.header("Sec-Fetch-Site"))
            && (origin.isEmpty() || address.isOwnOrigin(origin, host)))) {
      throw new ErrorPageException(
          403, "Another site sent this", "Nothing changed. Use the console's forms.");
    }
  }

  public void identify(ConsoleExchange exchange) {
    SignInSessions.Session session = hasBearer(exchange) ? null : sessions.find(cookie(exchange));
    User user = session == null ? null : session.user();
    if (hasBearer(exchange)) {
      user = owner(exchange, exchange.header("Authorization").substring(BEARER.length()));
    }
    exchange.identified(
        user, session == null ? "" : session.csrf(), user != null || address.isPrivate());
  }

  /** Whose token it is, or null. */
  public @Nullable User owner(ConsoleExchange exchange, String token) {
    return throttle.check(client(exchange), token, sessions::owner);
  }

  public void admit(ConsoleExchange exchange, Access access) {
    if (access == Access.ANYONE
        || (access == Access.READER && !exchange.isChange() && exchange.mayRead())) {
      return;
    }
    if (exchange.user() == null) {
      throw new ErrorPageException(
          401, "Sign in", exchange.isChange() ? "Nothing changed: you are not signed in." : "");
    }
    // A browser adds cookies to a forged request, but never a bearer token.
    if (exchange.isChange() && !hasBearer(exchange)) {
      SignInSessions.Session session = sessions.find(cookie(exchange));
      if (session == null || !SignInTokens.same(session.csrf(), exchange.field("csrf"))) {
        throw new ErrorPageException(
            403, "That form is out of date", "Nothing changed. Reload its page and try again.");
      }
    }
    if (access == Access.APPROVER && !exchange.isApprover()) {
      throw new ErrorPageException(
          403, "You are a viewer", "Nothing changed. Only an approver can do that.");
    }
  }

  public void signIn(ConsoleExchange exchange, User user) {
    sessions.end(cookie(exchange));
    setCookie(exchange, sessions.begin(user), SignInSessions.LIFE.toSeconds());
  }

  public void signOut(ConsoleExchange exchange) {
    sessions.end(cookie(exchange));
    setCookie(exchange, "", 0);
  }

  /** Lax, so that a link from a chat message opens signed in. */
  private void setCookie(ConsoleExchange exchange, String value, long seconds) {
    exchange.setHeader(
        "Set-Cookie",
        (cookieName + "=" + value + "; Path=/; HttpOnly; SameSite=Lax; Max-Age=" + seconds)
            + (address.isSecure() ? "; Secure" : ""));
  }

  /** A reverse proxy adds its client's address to the end of the header; the rest is hearsay. */
  private String client(ConsoleExchange exchange) {
    String forwarded = address.front() == null ? "" : exchange.header("X-Forwarded-For");
    int start = Math.max(forwarded.lastIndexOf(','), forwarded.lastIndexOf(';')) + 1;
    // Hashed, so that a long header takes no more room than an address.
    return forwarded.isEmpty()
        ? exchange.peer()
        : SignInTokens.hash(forwarded.substring(start).strip());
  }

  private String cookie(ConsoleExchange exchange) {
    for (String cookie : exchange.header("Cookie").split(";", -1)) {
      if (cookie.strip().startsWith(cookieName + "=")) {
        return cookie.strip().substring(cookieName.length() + 1);
      }
    }
    return "";
  }

  private static boolean hasBearer(ConsoleExchange exchange) {
    return exchange.header("Authorization").regionMatches(true, 0, BEARER, 0, BEARER.length());
  }
}
