package deliberate.internal.console;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import deliberate.internal.config.OidcConfig;
import deliberate.internal.console.http.ConsoleExchange;
import deliberate.internal.console.http.ErrorPageException;
import deliberate.internal.console.http.ListenAddress;
import deliberate.internal.console.http.RequestFilter;
import deliberate.internal.console.http.Route;
import deliberate.internal.console.http.SignInSessions;
import deliberate.internal.console.http.SignInThrottle;
import deliberate.internal.console.http.SignInTokens;
import deliberate.internal.console.http.UnsentForm;
import deliberate.internal.console.oidc.ProviderException;
import deliberate.internal.console.oidc.SingleSignOn;
import deliberate.internal.console.runs.RunWatcher;
import deliberate.internal.notice.Notices;
import deliberate.internal.record.RunSource;
import deliberate.internal.store.StoreException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** The server: it passes each request through the {@link RequestFilter} to a page's route. */
public final class Console implements AutoCloseable {
  private static final int THREADS = 32;

  private static final String CONTENT_SECURITY_POLICY =
      "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self';"
          + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy", CONTENT_SECURITY_POLICY,
          "X-Content-Type-Options", "nosniff",
          "X-Frame-Options", "DENY",
          "Referrer-Policy", "same-origin",
          "Cross-Origin-Resource-Policy", "same-origin",
          "Cross-Origin-Opener-Policy", "same-origin",
          "Cache-Control", "no-store");

  private final HttpServer server;
  private final Notices notices;
  private final RunWatcher watcher;
  private final RequestFilter filter;
  private final SignInPages signIn;
  private final List<Route> routes;
  private final PageLayout layout;
  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);

  private Console(HttpServer server, ListenAddress address, ConsoleParts parts) {
    this.server = server;
    notices = parts.notices();
    Clock clock = Clock.systemUTC();
    RunSource runs = new ConfinedRunFolder(parts.runs());
    watcher = new RunWatcher(parts.runs(), notices::say);
    String url = address.url(server.getAddress().getPort());
    OidcConfig oidc = parts.config().console().oidc();
    var singleSignOn = oidc == null ? null : new SingleSignOn(oidc, url, parts.sessions(), notices);
    var sessions =
        new SignInSessions(() -> parts.config().console(), parts.sessions(), singleSignOn);
    // Browsers share a host's cookies among its ports, so only replicas may share a name.
    String shared = Objects.requireNonNullElse(address.front(), parts.storeLocation());
    String cookie =
        "deliberate_"
            + SignInTokens.hash(sessions.localToken() == null ? shared : url).substring(0, 8);
    filter = new RequestFilter(address, sessions, new SignInThrottle(clock), cookie);
    signIn = new SignInPages(filter);
    PageStatus status = new PageStatus(parts.inbox(), parts.halts(), watcher);
    routes = new ArrayList<>(Routes.of(parts, runs, status, signIn, singleSignOn));
    if (singleSignOn != null) {
      routes.addAll(
          new SingleSignOnPages(singleSignOn, filter, parts.sessions(), url, notices).routes());
    }
    layout = new PageLayout(status);
  }

  public static Console start(ListenAddress address, ConsoleParts parts) throws IOException {
    if (parts.config().console().oidc() != null
        && address.front() == null
        && !address.isPrivate()) {
      throw new IllegalArgumentException(
          "console.oidc needs --url off loopback: the provider sends people back to that address");
    }
    // The JDK's server takes these from properties alone: no wait for a full packet, and no
    // thread kept for ever by a client that stalls.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxReqTime", "30");
    System.setProperty("sun.net.httpserver.maxRspTime", "600");
    HttpServer server = HttpServer.create(address.socket(), 0);
    Console console = new Console(server, address, parts);
    console.watcher.start();
    server.setExecutor(console.threads);
    server.createContext("/", console::handle);
    server.start();
    return console;
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String url() {
    return filter.address().url(port()) + "/";
  }

  /** Signs in whoever started the console; null if the config says who may. */
  public @Nullable String signInLink() {
    String token = filter.sessions().localToken();
    return token == null ? null : url() + "signin?token=" + token;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
    watcher.close();
  }

  private void handle(HttpExchange http) throws IOException {
    ConsoleExchange exchange = new ConsoleExchange(http, layout);
    HEADERS.forEach(exchange::setHeader);
    try {
      filter.screen(exchange);
      filter.identify(exchange);
      Route route = route(exchange);
      exchange.readFields(route.maxBytes());
      UnsentForm.restore(exchange, filter);
      filter.admit(exchange, route.access());
      route.handler().answer(exchange);
    } catch (Throwable e) {
      if (exchange.isAnswered()) {
        // The connection is dropped, so that half an answer cannot pass for a whole one.
        throw new IOException(e);
      }
      exchange.discardBody();
      explain(exchange, problem(e, exchange.isChange()));
    }
    http.close();
  }

  private Route route(ConsoleExchange exchange) {
    List<String> otherMethods = new ArrayList<>();
    for (Route route : routes) {
      Matcher match = route.path().matcher(exchange.rawPath());
      if (match.matches() && route.method().equals(exchange.method())) {
        exchange.routed(match, route.tab());
        return route;
      } else if (match.matches()) {
        otherMethods.add(route.method());
      }
    }
    if (otherMethods.isEmpty()) {
      throw new ErrorPageException(404, "There is no such page", "Check the address.");
    }
    String allowed = String.join(", ", otherMethods);
    exchange.setHeader("Allow", allowed);
    throw new ErrorPageException(405, "That method is not taken here", "Use " + allowed + ".");
  }

  private ErrorPageException problem(Throwable e, boolean wasChange) {
    if (e instanceof ErrorPageException problem) {
      return problem;
    }
    if (e instanceof NoSuchFileException) {
      return new ErrorPageException(
          404, "There is no such run", "It may have been pruned, or have no finished call yet.");
    }
    if (e instanceof ProviderException failure) {
      return new ErrorPageException(
          503, "Your sign-in cannot be checked", "Nothing changed: " + failure.getMessage() + ".");
    }
    if (e instanceof StoreException) {
      String doubt = wasChange ? "What you sent may not have been taken. " : "";
      return new ErrorPageException(
          503, "The store cannot be reached", doubt + "The cause: " + e.getMessage());
    }
    notices.say("the console could not answer a request: " + e);
    return new ErrorPageException(
        500, "That did not work", "The console's own output names the cause.");
  }

  private void explain(ConsoleExchange exchange, ErrorPageException problem) throws IOException {
    UnsentForm.keep(exchange, filter);
    if (problem.status() == 401) {
      signIn.demand(exchange, String.valueOf(problem.getMessage()));
      return;
    }
    if (problem.status() == 429) {
      exchange.setHeader("Retry-After", Long.toString(SignInThrottle.WINDOW.toSeconds()));
    }
    exchange.page(problem.status(), problem.title(), "console/error.jte", problem);
  }
}
