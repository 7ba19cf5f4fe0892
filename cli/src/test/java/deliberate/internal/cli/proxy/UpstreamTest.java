package deliberate.internal.cli.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.SubmissionPublisher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class UpstreamTest {
  @Test
  void aClientWhoseThreadHasDiedFailsOneRequestAndIsReplaced() throws Exception {
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    server.start();
    try {
      URI url = URI.create("http://127.0.0.1:" + server.getAddress().getPort());
      Set<Thread> others = selectors();
      Upstream upstream = new Upstream(url);
      assertThat(status(upstream, url)).isEqualTo(204);

      Set<Thread> own = selectors();
      own.removeAll(others);
      assertThat(own).hasSize(1);
      for (Thread selector : own) {
        selector.interrupt();
        selector.join();
      }

      // Only an IOException ends the call's record and gives its client a 502.
      assertThatIOException().isThrownBy(() -> status(upstream, url));
      assertThat(status(upstream, url)).isEqualTo(204);
    } finally {
      server.stop(0);
    }
  }

  @Test
  void whatArrivedBeforeAConnectionBrokeIsReadBeforeTheFailure() throws Exception {
    AnswerBody body = new AnswerBody();
    try (var network = new SubmissionPublisher<List<ByteBuffer>>(Runnable::run, 1)) {
      network.subscribe(body);
      network.submit(List.of(ByteBuffer.wrap(new byte[] {1, 2})));
      network.closeExceptionally(new IOException("reset"));
    }

    InputStream in = body.getBody().toCompletableFuture().get();
    assertThat(in.readNBytes(2)).containsExactly(1, 2);
    assertThatIOException().isThrownBy(in::read).withMessageContaining("connection broke");
  }

  private static int status(Upstream upstream, URI url) throws IOException {
    try (Upstream.Answer answer = upstream.send(HttpRequest.newBuilder(url))) {
      return answer.status();
    }
  }

  private static Set<Thread> selectors() {
    Set<Thread> threads = new HashSet<>(Thread.getAllStackTraces().keySet());
    threads.removeIf(thread -> !thread.getName().matches("HttpClient-\\d+-SelectorManager"));
    return threads;
  }
}
