package deliberate.internal.console;

import static deliberate.internal.console.oidc.SingleSignOn.CALLBACK;

import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.ErrorPageException;
import deliberate.internal.console.http.RequestFilter;
import deliberate.internal.console.http.Route;
import deliberate.internal.console.http.SignInSessions;
import deliberate.internal.console.oidc.ProviderException;
import deliberate.internal.console.oidc.SignInAttempt;
import deliberate.internal.console.oidc.SingleSignOn;
import deliberate.internal.html.Templates;
import deliberate.internal.notice.Notices;
import deliberate.internal.session.SessionStore;
import deliberate.internal.store.StoredFields;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/**
 * The way to the provider and back. An attempt is kept in an encrypted cookie, so any replica can
 * finish it, and a visitor who has not signed in writes nothing to the store.
 *
 * @param url the console's, with no slash at the end
 */
record SingleSignOnPages(
    SingleSignOn singleSignOn,
    RequestFilter filter,
    SessionStore sessions,
    String url,
    Notices notices) {
  private static final String START = "/signin/oidc";
  private static final Duration ATTEMPT_LIFE = Duration.ofMinutes(15);

  List<Route> routes() {
    return List.of(
        Route.get(START, this::start).openTo(Route.Access.ANYONE),
        Route.get(CALLBACK, this::finish).openTo(Route.Access.ANYONE));
  }

  private void start(ConsoleExchange exchange) throws IOException {
    String next = SignInPages.next(exchange);
    if (exchange.field("moved").isEmpty()) {
      // The cookie must be set under the name to which the provider sends the browser back.
      exchange.redirect(url + START + "?moved=1&next=" + Templates.segment(next));
      return;
    }
    var attempt = SignInAttempt.begin(next, sessions.clock().instant().plus(ATTEMPT_LIFE));
    String address = singleSignOn.address(attempt).toString();
    String name = cookieName(attempt.state());
    filter.setCookie(
        exchange, name, sessions.seal(name, attempt.document()), CALLBACK, ATTEMPT_LIFE);
    exchange.redirect(address);
  }

  private void finish(ConsoleExchange exchange) throws IOException {
    SignInAttempt attempt = takeAttempt(exchange);
    String code = exchange.optionalField("code");
    if (code == null) {
      String said = exchange.field("error") + " " + exchange.field("error_description");
      throw notSignedIn("the provider answered: " + said.strip());
    }
    try {
      filter.signIn(exchange, singleSignOn.begin(attempt, code, SignInSessions.LIFE));
    } catch (ProviderException e) {
      notices.say("a sign-in failed: " + e.getMessage());
      throw e.isRefusal() ? notSignedIn(e.getMessage()) : e;
    }
    exchange.redirect(attempt.next());
  }

  private SignInAttempt takeAttempt(ConsoleExchange exchange) {
    String name = cookieName(exchange.field("state"));
    String cookie = exchange.cookie(name);
    StoredFields fields = cookie.isEmpty() ? null : sessions.open(name, cookie);
    SignInAttempt attempt = fields == null ? null : SignInAttempt.read(fields);
    if (attempt == null || !sessions.clock().instant().isBefore(attempt.ends())) {
      throw notSignedIn("this sign-in took too long, is over, or did not begin in this browser");
    }
    filter.setCookie(exchange, name, "", CALLBACK, Duration.ZERO);
    return attempt;
  }

  /** One for each attempt, so that several tabs can sign in at once. */
  private static String cookieName(String state) {
    return "deliberate_attempt_" + state;
  }

  private static ErrorPageException notSignedIn(String cause) {
    return new ErrorPageException(401, "Sign in", "That did not sign you in: " + cause + ".");
  }
}
