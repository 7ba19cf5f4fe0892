package deliberate.internal.provider;

import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.provider.ModelException.Kind;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A model's server, and how patiently to ask it.
 *
 * @param timeout for one question, with its retries
 */
public record ModelEndpoint(ModelServer server, String model, Duration timeout, int retries) {
  private static final int MAX_REPLY_BYTES = 4 << 20;
  private static final HttpHeaders NO_HEADERS = HttpHeaders.of(Map.of(), (name, value) -> true);

  /** Where servers put the words of an error. */
  private static final List<String> MESSAGES =
      List.of("error.message", "error", "message", "detail.message", "detail");

  /** Shared by all endpoints, and made at the first question. */
  private static @Nullable HttpClient sharedClient;

  private record Reply(int status, String body, HttpHeaders headers) {}

  /** Posts JSON and returns the reply's. Redirects are not followed, so the key stays here. */
  @Nullable Object post(String path, String keyHeader, String keyPrefix, Object body) {
    if (server.unsetKey() != null) {
      throw new ModelException(Kind.PROVIDER, "there is no API key; set " + server.unsetKey());
    }
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(server.base() + path))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(Json.write(body)));
    server.headers().forEach(request::header);
    if (server.key() != null) {
      request.header(keyHeader, keyPrefix + server.key());
    }
    long deadline = System.nanoTime() + timeout.toNanos();
    try {
      for (int attempt = 0; ; attempt++) {
        Reply reply = send(request.build(), deadline);
        if (reply.status / 100 == 2) {
          return Json.parse(reply.body);
        }
        long pause = RetryPolicy.pauseMillis(attempt, reply.headers);
        if (!RetryPolicy.mayPass(reply.status, reply.headers)
            || attempt == retries
            || pause >= TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime())) {
          throw failure(reply, attempt + 1);
        }
        Thread.sleep(pause);
      }
    } catch (JsonException e) {
      throw new ModelException(Kind.PROVIDER, "the reply of " + server + " is not JSON", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ModelException(Kind.PROVIDER, "the wait for " + server + " was interrupted", e);
    }
  }

  private Reply send(HttpRequest request, long deadline) throws InterruptedException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CompletableFuture<Boolean> tooLarge = new CompletableFuture<>();
    Consumer<Optional<byte[]>> reader =
        chunk -> {
          if (bytes.size() > MAX_REPLY_BYTES) {
            tooLarge.complete(true);
          } else {
            chunk.ifPresent(bytes::writeBytes);
          }
        };
    CompletableFuture<HttpResponse<Void>> sent;
    try {
      sent = client().sendAsync(request, HttpResponse.BodyHandlers.ofByteArrayConsumer(reader));
    } catch (RejectedExecutionException e) {
      return noReply(e);
    }
    try {
      // The request's own timeout would not cover a body that trickles.
      Future<Object> first = CompletableFuture.anyOf(tooLarge, sent);
      first.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      if (tooLarge.isDone()) {
        throw new ModelException(Kind.PROVIDER, "the reply of " + server + " is over 4 MiB");
      }
      HttpResponse<Void> response = sent.get();
      return new Reply(
          response.statusCode(), bytes.toString(StandardCharsets.UTF_8), response.headers());
    } catch (ExecutionException e) {
      return noReply(e.getCause());
    } catch (TimeoutException e) {
      throw new ModelException(
          Kind.TIMEOUT, server + " gave no answer within " + timeout.toMillis() + " ms", e);
    } finally {
      sent.cancel(true);
    }
  }

  private static synchronized HttpClient client() {
    if (sharedClient == null) {
      // Some local servers drop the body of a request that offers to upgrade to HTTP/2.
      sharedClient = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    }
    return sharedClient;
  }

  /**
   * Whether a client's own thread has died, as of an OutOfMemoryError. It then fails every later
   * request, and must be replaced. Java 17 and later releases tell of that death differently.
   */
  public static boolean showsDeadClient(@Nullable Throwable failure) {
    return failure instanceof RejectedExecutionException
        || String.valueOf(failure).contains("selector manager closed");
  }

  private static synchronized Reply noReply(@Nullable Throwable cause) {
    if (showsDeadClient(cause)) {
      sharedClient = null;
    }
    return new Reply(RetryPolicy.NO_REPLY, String.valueOf(cause), NO_HEADERS);
  }

  private ModelException failure(Reply reply, int attempts) {
    String said = message(reply.body);
    String key = server.key();
    String what =
        reply.status == RetryPolicy.NO_REPLY ? "could not be reached" : "answered " + reply.status;
    String when = attempts > 1 ? " on the last of " + attempts + " tries" : "";
    String shown = ClippedText.of(key == null ? said : said.replace(key, "[REDACTED]"), 300);
    return new ModelException(Kind.PROVIDER, server + " " + what + when + ": " + shown);
  }

  private static String message(String body) {
    try {
      Object json = Json.parse(body);
      for (String path : MESSAGES) {
        if (Json.at(json, (Object[]) path.split("\\.", -1)) instanceof String message) {
          return message;
        }
      }
    } catch (JsonException plainText) {
      // A proxy's page, or the connection's own error: shown as it is.
    }
    return body;
  }
}
