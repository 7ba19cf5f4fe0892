package deliberate.internal.cli.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import deliberate.internal.call.McpServer;
import deliberate.internal.endpoint.UnreadableRequestException;
import deliberate.internal.provider.ModelEndpoint;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The one URL that the proxy sends calls to. Nothing in a request or an answer can change it. */
final class Upstream {
  private static final Duration CONNECT_TIME = Duration.ofSeconds(10);
  private static final Duration ANSWER_TIME = Duration.ofMinutes(10);

  /** Headers of one connection. Without {@code Accept-Encoding}, answers come readable. */
  private static final Set<String> NOT_PASSED =
      Set.of(
          "accept-encoding",
          "connection",
          "content-length",
          "expect",
          "host",
          "http2-settings",
          "keep-alive",
          "proxy-authenticate",
          "proxy-authorization",
          "proxy-connection",
          "te",
          "trailer",
          "transfer-encoding",
          "upgrade");

  /** The upstream's answer, whose body is still to be read. */
  record Answer(HttpResponse<InputStream> response) implements AutoCloseable {
    int status() {
      return response.statusCode();
    }

    boolean isSuccess() {
      return status() / 100 == 2;
    }

    boolean isEventStream() {
      return hasType("text/event-stream");
    }

    /** JSON of no stated length, which may go on for as long as the upstream likes. */
    boolean isJsonStream() {
      return status() == 200
          && hasType("application/json")
          && response.headers().firstValue("Content-Length").isEmpty();
    }

    private boolean hasType(String type) {
      String stated = response.headers().firstValue("Content-Type").orElse("");
      return stated.toLowerCase(Locale.ROOT).startsWith(type);
    }

    /** The body, or its start if it is longer than we read. */
    byte[] read() throws IOException {
      return response.body().readNBytes(McpRelay.MAX_ANSWER_BYTES + 1);
    }

    /** Answers the client with this in place of what {@link #read} gave, and then any more. */
    void pass(HttpExchange client, byte[] body) throws IOException {
      int length =
          body.length > McpRelay.MAX_ANSWER_BYTES ? 0 : body.length == 0 ? -1 : body.length;
      OutputStream out = begin(client, length);
      if (body.length > 0) {
        out.write(body);
        response.body().transferTo(out);
      }
    }

    /** Answers the client with this in place of all of the body. */
    void replace(HttpExchange client, String text) throws IOException {
      byte[] body = text.getBytes(UTF_8);
      if (header("Content-Encoding") != null) {
        client.getResponseHeaders().set("Content-Encoding", "identity");
      }
      begin(client, body.length == 0 ? -1 : body.length).write(body);
    }

    @Nullable String header(String name) {
      return response.headers().firstValue(name).orElse(null);
    }

    /** The length is 0 if it is not known, and -1 for no body. Headers set already are kept. */
    OutputStream begin(HttpExchange client, int length) throws IOException {
      Headers passed = new Headers();
      copy(response.headers().map(), passed::add);
      passed.forEach(client.getResponseHeaders()::putIfAbsent);
      client.sendResponseHeaders(status(), length);
      return client.getResponseBody();
    }

    @Override
    public void close() {
      try {
        response.body().close();
      } catch (IOException closed) {
        // It is given up either way.
      }
    }
  }

  private final URI url;
  private final HttpClient.Builder clients =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .followRedirects(HttpClient.Redirect.NEVER)
          .proxy(HttpClient.Builder.NO_PROXY)
          .connectTimeout(CONNECT_TIME);
  private volatile HttpClient http = clients.build();

  Upstream(URI url) {
    this.url = url;
  }

  /** The URL without its query, which may hold a secret. */
  String name() {
    return url.getScheme() + "://" + url.getRawAuthority() + url.getRawPath();
  }

  McpServer.Address address() {
    return McpServer.Address.ofUrl(url);
  }

  /** The URL's path, with no slash at its end. */
  String path() {
    return url.getRawPath().replaceFirst("/$", "");
  }

  /** Fetches a public document. The path starts with a slash, and no client has chosen it. */
  Answer getOnSameHost(String path) throws IOException {
    try {
      URI document = new URI(url.getScheme() + "://" + url.getRawAuthority() + path);
      return new Answer(await(HttpRequest.newBuilder(document).timeout(CONNECT_TIME).build()));
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }

  /** Comes before the gate, so that no approval is spent on a request that cannot be sent. */
  HttpRequest.Builder prepare(HttpExchange client) throws UnreadableRequestException {
    HttpRequest.Builder request = HttpRequest.newBuilder(url).timeout(ANSWER_TIME);
    try {
      copy(client.getRequestHeaders(), request::header);
    } catch (IllegalArgumentException e) {
      throw new UnreadableRequestException("a header has a character that HTTP does not allow");
    }
    return request;
  }

  Answer post(HttpRequest.Builder request, byte[] json) throws IOException {
    request.setHeader("Content-Type", "application/json");
    return send(request.POST(HttpRequest.BodyPublishers.ofByteArray(json)));
  }

  /** A redirect is a failure: a client that followed it would leave the gate behind. */
  Answer send(HttpRequest.Builder request) throws IOException {
    Answer answer = new Answer(await(request.build()));
    if (answer.status() / 100 == 3) {
      answer.close();
      throw new IOException("it redirected (" + answer.status() + "); give --upstream the new URL");
    }
    return answer;
  }

  /** On Java 17 a blocking send waits for ever on a dead client, whose thread kept its timers. */
  private HttpResponse<InputStream> await(HttpRequest request) throws IOException {
    try {
      return http.sendAsync(request, headers -> new AnswerBody())
          .get(ANSWER_TIME.plus(CONNECT_TIME).toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the proxy is stopping", e);
    } catch (ExecutionException | RejectedExecutionException | TimeoutException e) {
      Throwable cause = e instanceof ExecutionException ? e.getCause() : e;
      if (ModelEndpoint.showsDeadClient(cause)) {
        // This request is not sent again: the upstream may have acted on it.
        http = clients.build();
      }
      throw cause instanceof IOException io ? io : new IOException(cause);
    }
  }

  static String describe(IOException failure) {
    return failure instanceof ConnectException
        ? "The upstream cannot be reached"
        : "The upstream gave no answer, and may have acted: "
            + (failure.getMessage() == null ? failure : failure.getMessage());
  }

  private static void copy(Map<String, List<String>> headers, BiConsumer<String, String> to) {
    Set<String> left = new HashSet<>(NOT_PASSED);
    for (var header : headers.entrySet()) {
      if (header.getKey().equalsIgnoreCase("Connection")) {
        String named = String.join(",", header.getValue()).toLowerCase(Locale.ROOT);
        left.addAll(List.of(named.split("[, \t]+", -1)));
      }
    }
    for (var header : headers.entrySet()) {
      if (!left.contains(header.getKey().toLowerCase(Locale.ROOT))) {
        header.getValue().forEach(value -> to.accept(header.getKey(), value));
      }
    }
  }
}
