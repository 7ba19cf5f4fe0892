package deliberate.internal.cli.proxy;

import com.sun.net.httpserver.HttpServer;
import deliberate.internal.cli.command.BaseCommand;
import deliberate.internal.cli.command.CommandException;
import deliberate.internal.endpoint.UnambiguousJson;
import deliberate.internal.engine.Engine;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Option;

/** {@code deliberate proxy --listen HOST:PORT --upstream URL}. */
public final class ProxyCommand extends BaseCommand {
  /** Each request and each open stream has a thread. A connection past this is closed. */
  private static final int MAX_REQUESTS = 1_000;

  @Option(
      names = "--listen",
      required = true,
      paramLabel = "HOST:PORT",
      description = "Where to take requests. Port 0 picks a free one.")
  String listen = "";

  @Option(
      names = "--upstream",
      required = true,
      paramLabel = "URL",
      description = "The tool endpoint or MCP endpoint, with its path. Every request goes there.")
  String upstream = "";

  @Override
  public Integer call() throws InterruptedException {
    URI address = address();
    Upstream target = new Upstream(target());
    Engine engine = context.startEngine();
    Runtime.getRuntime().addShutdownHook(new Thread(engine::close));
    HttpServer server = bind(address);
    server.createContext(
        "/", new HttpProxy(engine.adapterServices(), engine.config().identity(), target));
    server.setExecutor(
        new ThreadPoolExecutor(0, MAX_REQUESTS, 1, TimeUnit.MINUTES, new SynchronousQueue<>()));
    server.start();
    String own = "http://" + address.getHost() + ":" + server.getAddress().getPort();
    engine.notices().say("listening on " + own + ", in front of " + target.name());
    new CountDownLatch(1).await();
    return OK;
  }

  private HttpServer bind(URI address) {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    // Seconds for a request to arrive whole, so that a stalled client frees its thread.
    System.setProperty("sun.net.httpserver.maxReqTime", "60");
    // Closing on a client that is still sending would keep it from reading its 400.
    System.setProperty(
        "sun.net.httpserver.drainAmount", String.valueOf(UnambiguousJson.MAX_REQUEST_BYTES * 4));
    try {
      return HttpServer.create(
          new InetSocketAddress(address.getHost(), address.getPort()), MAX_REQUESTS);
    } catch (IOException e) {
      throw CommandException.failed(
          "cannot listen on " + listen + ": " + e.getMessage() + "; choose another address");
    }
  }

  private URI address() {
    URI address = parse("http://" + listen.strip());
    if (address.getHost() == null || address.getPort() < 0 || !address.getPath().isEmpty()) {
      throw CommandException.badInput("--listen must be HOST:PORT, such as 127.0.0.1:8700");
    }
    return address;
  }

  private URI target() {
    URI url = parse(upstream.strip());
    if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
      throw CommandException.badInput(
          "--upstream must be an http or https URL, such as http://127.0.0.1:9000/mcp");
    }
    if (url.getUserInfo() != null) {
      throw CommandException.badInput(
          "--upstream cannot hold a user or password; have clients send an Authorization header");
    }
    return url;
  }

  /** Text that is no URI gives one with no host. */
  private static URI parse(String text) {
    try {
      return new URI(text);
    } catch (URISyntaxException e) {
      return URI.create("");
    }
  }
}
