package deliberate.internal.console.http;

import deliberate.internal.config.ConsoleConfig.User;
import deliberate.internal.console.http.Route.Access;
import deliberate.internal.console.oidc.ProviderException;
import deliberate.internal.store.StoreException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The checks that stand between every request and its route. */
public record RequestFilter(
    ListenAddress address, SignInSessions sessions, SignInThrottle throttle, String cookieName) {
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
    User user = null;
    String csrf = "";
    if (exchange.hasBearer()) {
      user =
          owner(
              exchange,
              exchange.header("Authorization").substring(ConsoleExchange.BEARER.length()));
    } else {
      try {
        user = sessions.find(cookie(exchange), false);
      } catch (StoreException | ProviderException e) {
        // Pages that need no sign-in go on working.
        exchange.couldNotIdentify(e);
      }
      csrf = user == null ? "" : csrf(exchange);
    }
    exchange.identified(user, csrf, user != null || address.isPrivate());
  }

  /** Whose token it is, or null. */
  public @Nullable User owner(ConsoleExchange exchange, String token) {
    return throttle.check(client(exchange), token, sessions::owner);
  }

  public void admit(ConsoleExchange exchange, Access access) {
    if (access == Access.ANYONE || (access == Access.READER && exchange.mayRead())) {
      return;
    }
    exchange.throwIfNotIdentifiable();
    // A browser adds cookies to a forged request, but never a bearer token.
    if (exchange.user() != null && exchange.isChange() && !exchange.hasBearer()) {
      if (!SignInTokens.same(exchange.csrf(), exchange.field("csrf"))) {
        throw new ErrorPageException(
            403, "That form is out of date", "Nothing changed. Reload its page and try again.");
      }
      if (access == Access.APPROVER) {
        // Nobody answers or halts on the strength of a group that they have just lost.
        User now = sessions.find(cookie(exchange), true);
        exchange.identified(now, exchange.csrf(), now != null || address.isPrivate());
      }
    }
    if (exchange.user() == null) {
      throw new ErrorPageException(
          401, "Sign in", exchange.isChange() ? "Nothing changed: you are not signed in." : "");
    }
    if (access == Access.APPROVER && !exchange.isApprover()) {
      throw new ErrorPageException(
          403, "You are a viewer", "Nothing changed. Only an approver can do that.");
    }
  }

  /** Gives the browser a session's cookie, in place of any that it had. */
  public void signIn(ConsoleExchange exchange, String cookie) {
    sessions.end(cookie(exchange));
    setCookie(exchange, cookieName, cookie, "/", SignInSessions.LIFE);
  }

  public void signOut(ConsoleExchange exchange) {
    sessions.end(cookie(exchange));
    setCookie(exchange, cookieName, "", "/", Duration.ZERO);
  }

  /** Lax, so that it comes with a link from a chat message, and back from the provider. */
  public void setCookie(
      ConsoleExchange exchange, String name, String value, String path, Duration life) {
    exchange.addHeader(
        "Set-Cookie",
        (name + "=" + value + "; Path=" + path + "; HttpOnly; SameSite=Lax")
            + ("; Max-Age=" + life.toSeconds())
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
    return exchange.cookie(cookieName);
  }

  /** Every replica works out the same one, and it does not give the cookie away. */
  private String csrf(ConsoleExchange exchange) {
    return SignInTokens.hash("csrf " + cookie(exchange));
  }
}
