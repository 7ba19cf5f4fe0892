package deliberate.internal.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A webhook endpoint on loopback that fails its first requests. */
public final class WebhookReceiver implements AutoCloseable {
  public record Post(Headers headers, String body) {}

  private final BlockingQueue<Post> posts = new LinkedBlockingQueue<>();
  private final HttpServer server;

  public WebhookReceiver(int failures) throws IOException {
    this(failures, 503, null);
  }

  public WebhookReceiver(int failures, int status, String retryAfter) throws IOException {
    AtomicInteger left = new AtomicInteger(failures);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          posts.add(new Post(exchange.getRequestHeaders(), body));
          if (retryAfter != null) {
            exchange.getResponseHeaders().set("Retry-After", retryAfter);
          }
          exchange.sendResponseHeaders(left.getAndDecrement() > 0 ? status : 204, -1);
          exchange.close();
        });
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook";
  }

  public boolean hasMore() {
    return !posts.isEmpty();
  }

  public Post next() throws InterruptedException {
    Post post = posts.poll(60, TimeUnit.SECONDS);
    if (post == null) {
      throw new AssertionError("no webhook event came");
    }
    return post;
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
