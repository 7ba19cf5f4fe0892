package deliberate.internal.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.config.ApprovalsConfig;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoreKey;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The endpoint, and the Standard Webhooks form of what is posted to it. */
final class Webhook {
  private static final String SECRET_PREFIX = "whsec_";
  private static final int TIMEOUT_MILLIS = 15_000;
  private static final long MAX_PAUSE_SECONDS = 3_600;
  private static final Set<Integer> OVERLOADED = Set.of(429, 502, 504);

  private final URI url;
  private final byte @Nullable [] secret;

  /** The endpoint answered, and did not take the event. */
  static final class Declined extends IOException {

    /** Whether it wants no more attempts. */
    final boolean gone;

    /** How long it should be sent nothing at all; it may be zero. */
    final Duration pause;

    private Declined(String host, int status, long retryAfterSeconds) {
      super(host + " answered " + status);
      gone = status == 410;
      long least = OVERLOADED.contains(status) ? 1 : 0;
      pause = Duration.ofSeconds(Math.min(Math.max(least, retryAfterSeconds), MAX_PAUSE_SECONDS));
    }
  }

  /** {@code key} is its place in the config. */
  Webhook(ApprovalsConfig.Webhook config, String key) {
    String text = config.secret();
    url = config.url();
    secret = text == null || text.isEmpty() ? null : decode(text, key);
  }

  String host() {
    return url.getHost();
  }

  /** Makes one attempt. The exception never holds the URL, which is often itself a secret. */
  void post(String id, String body, Instant now) throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    String timestamp = Long.toString(now.getEpochSecond());
    HttpURLConnection connection = (HttpURLConnection) url.toURL().openConnection();
    int status;
    long retryAfter;
    try {
      connection.setRequestMethod("POST");
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout(TIMEOUT_MILLIS);
      connection.setReadTimeout(TIMEOUT_MILLIS);
      connection.setDoOutput(true);
      connection.setFixedLengthStreamingMode(bytes.length);
      connection.setRequestProperty("Content-Type", "application/json");
      connection.setRequestProperty("webhook-id", id);
      connection.setRequestProperty("webhook-timestamp", timestamp);
      if (secret != null) {
        byte[] signed = (id + "." + timestamp + "." + body).getBytes(UTF_8);
        connection.setRequestProperty(
            "webhook-signature",
            "v1," + Base64.getEncoder().encodeToString(StoreKey.hmac(secret, signed)));
      }
      try (OutputStream out = connection.getOutputStream()) {
        out.write(bytes);
      }
      status = connection.getResponseCode();
      // It is either a number of seconds or a date.
      long untilDate = connection.getHeaderFieldDate("Retry-After", 0) - now.toEpochMilli();
      retryAfter = connection.getHeaderFieldLong("Retry-After", untilDate / 1_000);
    } catch (IOException e) {
      throw new IOException(url.getHost() + " gave " + e.getClass().getSimpleName(), e);
    } finally {
      connection.disconnect();
    }
    if (status / 100 != 2) {
      throw new Declined(url.getHost(), status, retryAfter);
    }
  }

  private static byte[] decode(String secret, String key) {
    if (!secret.startsWith(SECRET_PREFIX)) {
      return secret.getBytes(UTF_8);
    }
    String encoded = secret.substring(SECRET_PREFIX.length()).strip();
    try {
      if (!encoded.isEmpty()) {
        return Base64.getDecoder().decode(encoded);
      }
    } catch (IllegalArgumentException notBase64) {
      // Reported below, without the decoder's message, which quotes the secret.
    }
    throw new StoreException.Misconfigured(
        key
            + ".secret starts with whsec_, so the rest must be base64;"
            + " make one with: echo whsec_$(openssl rand -base64 32)");
  }
}
