package deliberate.internal.console;

import deliberate.internal.config.ConsoleConfig;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.RequestFilter;
import deliberate.internal.console.http.SignInSessions;
import java.io.IOException;
import java.util.Objects;

/** Signing in and out. */
public record SignInPages(RequestFilter filter) {
  /** A {@code local} console has no users of its own, and printed a link when it started. */
  public record View(
      boolean local, boolean provider, boolean tokens, String complaint, String next) {}

  /** Answers, with the form, a request that needs a sign-in. */
  void demand(ConsoleExchange exchange, String complaint) throws IOException {
    exchange.setHeader("WWW-Authenticate", "Bearer");
    form(exchange, 401, complaint);
  }

  /** Only the printed link signs in by address: a lasting token must stay out of logs. */
  void open(ConsoleExchange exchange) throws IOException {
    if (isLocal() && !exchange.field("token").isEmpty()) {
      signIn(exchange);
    } else {
      form(exchange, 200, "");
    }
  }

  void signIn(ConsoleExchange exchange) throws IOException {
    String typed = exchange.field("token");
    // People paste the whole link too.
    String token = isLocal() ? typed.substring(typed.lastIndexOf('=') + 1) : typed;
    ConsoleConfig.User user = filter.owner(exchange, token);
    if (user == null) {
      demand(
          exchange,
          "That token is not known." + (isLocal() ? " Each start prints a new link." : ""));
      return;
    }
    filter.signIn(exchange, filter.sessions().begin(user));
    exchange.redirect(next(exchange));
  }

  /** The page to open after signing in, which is never another site's. */
  static String next(ConsoleExchange exchange) {
    return Objects.requireNonNullElse(exchange.ownPath("next"), "/");
  }

  void signOut(ConsoleExchange exchange) throws IOException {
    filter.signOut(exchange);
    exchange.redirect("/");
  }

  private void form(ConsoleExchange exchange, int status, String complaint) throws IOException {
    String interrupted = exchange.isChange() ? exchange.field("back") : exchange.address();
    String next = exchange.rawPath().startsWith("/signin") ? exchange.field("next") : interrupted;
    SignInSessions sessions = filter.sessions();
    View view =
        new View(isLocal(), sessions.hasProvider(), sessions.takesTokens(), complaint, next);
    exchange.page(status, "Sign in", "console/signIn.jte", view);
  }

  private boolean isLocal() {
    return filter.sessions().localToken() != null;
  }
}
