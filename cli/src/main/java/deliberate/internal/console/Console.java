package deliberate.internal.console;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import deliberate.internal.approval.ApprovalInbox;
import deliberate.internal.console.decisions.DecisionPages;
import deliberate.internal.console.runs.RunIndex;
import deliberate.internal.console.runs.RunListPage;
import deliberate.internal.engine.Engine;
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
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The server: it passes each request through the {@link RequestFilter} to a section's route. */
public final class Console implements AutoCloseable {
  private static final int THREADS = 32;

  private static final Map<String, String> HEADERS =
      Map.of(
          "Content-Security-Policy",
          "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self';"
              + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
          "X-Content-Type-Options",
          "nosniff",
          "X-Frame-Options",
          "DENY",
          "Referrer-Policy",
          "same-origin",
          "Cross-Origin-Resource-Policy",
          "same-origin",
          "Cross-Origin-Opener-Policy",
          "same-origin",
          "Cache-Control",
          "no-store");

  private final HttpServer server;
  private final Engine engine;
  private final RunIndex index;
  private final RequestFilter doorkeeper;
  private final SignInPages signIn;
  private final List<PageGroup> sections;
  private final PageLayout frame;
  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);

  private Console(HttpServer server, ListenAddress address, Engine engine, RunSource source) {
    this.server = server;
    this.engine = engine;
    Clock clock = Clock.systemUTC();
    RunSource runs = new ConfinedRunFolder(source);
    ApprovalInbox desk = engine.shared().desk();
    index = new RunIndex(runs);
    // Browsers share a host's cookies among its ports.
    String cookie = "deliberate_" + server.getAddress().getPort();
    doorkeeper =
        new RequestFilter(
            address,
            new SignInSessions(engine.config().console(), clock),
            new SignInThrottle(clock),
            cookie);
    signIn = new SignInPages(doorkeeper);
    PageStatus pulse = new PageStatus(desk, index);
    sections =
        List.of(
            new RunListPage(runs, index, clock),
            new RunPages(runs),
            new ApprovalPages(desk, engine.config().console()),
            new DecisionPages(engine),
            new HaltPage(desk, engine.shared().location()),
            signIn,
            pulse,
            new Assets());
    frame =
        new PageLayout(
            sections.stream().map(PageGroup::tab).filter(Objects::nonNull).toList(), pulse);
  }

  /** The caller still owns the engine. */
  public static Console start(ListenAddress address, Engine engine, RunSource source)
      throws IOException {
    // The JDK's server takes these from properties alone: no wait for a full packet, and no
    // thread kept for ever by a client that stalls.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxReqTime", "30");
    System.setProperty("sun.net.httpserver.maxRspTime", "600");
    HttpServer server = HttpServer.create(address.socket(), 0);
    Console console = new Console(server, address, engine, source);
    console.index.start();
    server.setExecutor(console.threads);
    server.createContext("/", console::handle);
    server.start();
    return console;
  }

  public int port() {
    return server.getAddress().getPort();
  }

  public String url() {
    return doorkeeper.address().url(port()) + "/";
  }

  /** Signs in whoever started the console; null if {@code console.users} says who may. */
  public @Nullable String signInLink() {
    String token = doorkeeper.sessions().localToken();
    return token == null ? null : url() + "signin?token=" + token;
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
    index.close();
  }

  private void handle(HttpExchange http) throws IOException {
    ConsoleExchange exchange = new ConsoleExchange(http, frame);
    HEADERS.forEach(exchange::setHeader);
    try {
      doorkeeper.screen(exchange);
      doorkeeper.identify(exchange);
      exchange.readFields();
      Route route = route(exchange);
      doorkeeper.admit(exchange, route.access());
      route.handler().answer(exchange);
    } catch (IOException | RuntimeException e) {
      if (exchange.isAnswered()) {
        // The connection is dropped, so that half an answer cannot pass for a whole one.
        throw e;
      }
      explain(exchange, problem(e));
    }
    http.close();
  }

  private Route route(ConsoleExchange exchange) {
    List<String> otherMethods = new ArrayList<>();
    for (PageGroup section : sections) {
      for (Route route : section.routes()) {
        Matcher match = route.path().matcher(exchange.rawPath());
        if (match.matches() && route.method().equals(exchange.method())) {
          exchange.routed(
              IntStream.rangeClosed(1, match.groupCount()).mapToObj(match::group).toList(),
              section.tab());
          return route;
        } else if (match.matches()) {
          otherMethods.add(route.method());
        }
      }
    }
    if (otherMethods.isEmpty()) {
      throw new ErrorPageException(404, "There is no such page", "Check the address.");
    }
    String allowed = String.join(", ", otherMethods);
    exchange.setHeader("Allow", allowed);
    throw new ErrorPageException(405, "That method is not taken here", "Use " + allowed + ".");
  }

  private ErrorPageException problem(Exception e) {
    if (e instanceof ErrorPageException problem) {
      return problem;
    }
    if (e instanceof NoSuchFileException) {
      return new ErrorPageException(
          404, "There is no such run", "It may have been pruned, or have no finished call yet.");
    }
    if (e instanceof StoreException) {
      return new ErrorPageException(
          503, "The store cannot be reached", String.valueOf(e.getMessage()));
    }
    engine.notices().say("the console could not answer a request: " + e);
    return new ErrorPageException(
        500, "That did not work", "The console's own output names the cause.");
  }

  private void explain(ConsoleExchange exchange, ErrorPageException problem) throws IOException {
    String advice = String.valueOf(problem.getMessage());
    if (problem.status() == 401) {
      signIn.demand(exchange, advice);
      return;
    }
    if (problem.status() == 429) {
      exchange.setHeader("Retry-After", Long.toString(SignInThrottle.WINDOW.toSeconds()));
    }
    exchange.page(
        problem.status(),
        problem.title(),
        html ->
            html.add(
                "<section class=\"card narrow\"><h1>{}</h1><p>{}</p>"
                    + "<p><a href=\"/\">All runs</a> · <a href=\"/approvals\">Approvals</a></p>"
                    + "</section>",
                problem.title(),
                advice));
  }
}
