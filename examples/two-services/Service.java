import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;

/** Runs its tool for each request to {@code /refund/AMOUNT}. It knows nothing of Deliberate. */
public final class Service {
  public static void main(String[] args) throws IOException {
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.createContext("/refund/", Service::answer);
    server.start();
    System.out.println("Listening on http://127.0.0.1:" + server.getAddress().getPort());
  }

  static String refund(int amount) {
    return "Refunded " + amount;
  }

  private static void answer(HttpExchange exchange) throws IOException {
    String amount = exchange.getRequestURI().getPath().substring("/refund/".length());
    String answer;
    try {
      answer = refund(Integer.parseInt(amount));
    } catch (RuntimeException refused) {
      answer = refused.getMessage();
    }
    byte[] body = (answer + "\n").getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
    exchange.sendResponseHeaders(200, body.length);
    exchange.getResponseBody().write(body);
    exchange.close();
  }
}
