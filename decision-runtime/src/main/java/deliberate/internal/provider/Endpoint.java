package deliberate.internal.provider;

import deliberate.decision.DecisionException;
import deliberate.decision.DecisionException.Code;
import deliberate.decision.DecisionResult.Cost;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A model's server, and how patiently to ask it.
 *
 * @param unsetKey the variable that should have held the key, if the server needs one
 * @param timeout for one question, with its retries
 */
public record Endpoint(
    URI base,
    @Nullable String key,
    @Nullable String unsetKey,
    String model,
    Duration timeout,
    int retries,
    @Nullable Prices prices) {
  private static final int MAX_REPLY_BYTES = 4 << 20;
  private static final long FIRST_PAUSE_MILLIS = 200;

  public Endpoint {
    if (key != null && !key.strip().matches("[!-~]+")) {
      throw new DecisionException(
          Code.VALIDATION, "the API key is blank or has a character that no header can carry");
    }
  }

  /** Dollars a million tokens. */
  public record Prices(double input, double output) {}

  private static final class Shared {
    // Some local servers drop the body of a request that offers to upgrade to HTTP/2.
    static final HttpClient CLIENT =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  }

  private record Reply(int status, String body, long retryAfterMillis) {}

  public static URI base(String url) {
    try {
      URI base = new URI(url.strip().replaceFirst("/+$", ""));
      if (base.getHost() != null
          && base.getQuery() == null
          && base.getFragment() == null
          && String.valueOf(base.getScheme()).matches("(?i)https?")) {
        return base;
      }
    } catch (URISyntaxException e) {
      // Reported below, without the text: it may hold a password.
    }
    throw new DecisionException(
        Code.VALIDATION, "a provider's base URL must look like http://localhost:11434/v1");
  }

  Cost priced(Cost tokens) {
    return prices == null
        ? tokens
        : new Spend(
            tokens.inputTokens(),
            tokens.outputTokens(),
            (tokens.inputTokens() * prices.input + tokens.outputTokens() * prices.output) / 1e6);
  }

  /** Posts JSON and returns the reply's. Redirects are not followed, so the key stays here. */
  @Nullable Object post(String path, String keyHeader, String keyPrefix, Object body) {
    if (unsetKey != null) {
      throw new DecisionException(Code.PROVIDER, "there is no API key; set " + unsetKey);
    }
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(base + path))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(Json.write(body)));
    if (key != null) {
      request.header(keyHeader, keyPrefix + key.strip());
    }
    long deadline = System.nanoTime() + timeout.toNanos();
    try {
      for (int attempt = 0; ; attempt++) {
        Reply reply = send(request.build(), deadline);
        if (reply.status / 100 == 2) {
          return Json.parse(reply.body);
        }
        long backOff = FIRST_PAUSE_MILLIS << attempt;
        long pause =
            Math.max(
                reply.retryAfterMillis, ThreadLocalRandom.current().nextLong(backOff / 2, backOff));
        boolean passing = reply.status == 0 || reply.status == 429 || reply.status >= 500;
        if (!passing || attempt == retries || pause * 1_000_000 >= deadline - System.nanoTime()) {
          throw failure(reply, attempt + 1);
        }
        Thread.sleep(pause);
      }
    } catch (JsonException e) {
      throw new DecisionException(Code.PROVIDER, "the reply of " + host() + " is not JSON", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DecisionException(Code.PROVIDER, "the wait for " + host() + " was interrupted", e);
    }
  }

  /** A status of 0 stands for a connection that failed. */
  private Reply send(HttpRequest request, long deadline) throws InterruptedException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CompletableFuture<Boolean> tooLarge = new CompletableFuture<>();
    CompletableFuture<HttpResponse<Void>> sent =
        Shared.CLIENT.sendAsync(
            request,
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                chunk -> {
                  if (bytes.size() > MAX_REPLY_BYTES) {
                    tooLarge.complete(true);
                  } else {
                    chunk.ifPresent(bytes::writeBytes);
                  }
                }));
    try {
      // The request's own timeout would not cover a body that trickles.
      Future<Object> first = CompletableFuture.anyOf(tooLarge, sent);
      first.get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      if (tooLarge.isDone()) {
        throw new DecisionException(Code.PROVIDER, "the reply of " + host() + " is over 4 MiB");
      }
      HttpResponse<Void> response = sent.get();
      String after = response.headers().firstValue("Retry-After").orElse("");
      return new Reply(
          response.statusCode(),
          bytes.toString(StandardCharsets.UTF_8),
          after.matches("\\d{1,6}") ? Long.parseLong(after) * 1000 : 0);
    } catch (ExecutionException e) {
      return new Reply(0, String.valueOf(e.getCause()), 0);
    } catch (TimeoutException e) {
      throw new DecisionException(
          Code.TIMEOUT, host() + " gave no answer within " + timeout.toMillis() + " ms", e);
    } finally {
      sent.cancel(true);
    }
  }

  private DecisionException failure(Reply reply, int attempts) {
    String said = reply.body;
    try {
      said = Protocol.at(Json.parse(said), "error", "message") instanceof String m ? m : said;
    } catch (JsonException plainText) {
      // A proxy's page, or the connection's own error: shown as it is.
    }
    return new DecisionException(
        Code.PROVIDER,
        host()
            + (reply.status == 0 ? " could not be reached" : " answered " + reply.status)
            + (attempts > 1 ? " on the last of " + attempts + " tries: " : ": ")
            + Judges.clip(key == null ? said : said.replace(key.strip(), "[REDACTED]"), 300));
  }

  private String host() {
    return base.getHost() + (base.getPort() < 0 ? "" : ":" + base.getPort());
  }

  @Override
  public String toString() {
    return model + " at " + host();
  }
}
