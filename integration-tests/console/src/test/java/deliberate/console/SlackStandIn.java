package deliberate.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.HexFormat;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** As much of Slack, on loopback, as one member needs to click Approve. Her address is Ann's. */
final class SlackStandIn implements AutoCloseable {
  private static final String SECRET = "made-up-signing-secret";

  /** It has the fields that the console reads from any method's answer. */
  private static final String ANSWER =
      """
      {"ok": true, "team_id": "T1", "channel": "C1", "ts": "1.1", "user":
        {"team_id": "T1", "is_email_confirmed": true, "profile": {"email": "Ann@example.com"}}}
      """;

  private final BlockingQueue<String> reactions = new LinkedBlockingQueue<>();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  SlackStandIn() throws IOException {
    server.createContext("/", this::answer);
    server.start();
  }

  /** No call has a channel, so the console reacts only to clicks. */
  String config() {
    return "approvals: {slack: {api_url: 'http://127.0.0.1:%d', token: t, signing_secret: %s, channels: {nobody: C1}}}\n"
        .formatted(server.getAddress().getPort(), SECRET);
  }

  /** Returns the note that the member is shown, or else the updated message. */
  String approve(String console, String id) throws Exception {
    String payload =
        """
        {"type": "block_actions", "user": {"id": "U1"}, "trigger_id": "%d",
         "container": {"channel_id": "C1", "message_ts": "1.1"},
         "actions": [{"action_id": "approve", "value": "%s"}]}
        """
            .formatted(System.nanoTime(), id);
    String form = "payload=" + URLEncoder.encode(payload, UTF_8);
    String time = Long.toString(Instant.now().getEpochSecond());
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(SECRET.getBytes(UTF_8), "HmacSHA256"));
    byte[] signature = mac.doFinal(("v0:" + time + ":" + form).getBytes(UTF_8));
    var request =
        HttpRequest.newBuilder(URI.create(console + "/slack/actions"))
            .header("X-Slack-Request-Timestamp", time)
            .header("X-Slack-Signature", "v0=" + HexFormat.of().formatHex(signature))
            .POST(HttpRequest.BodyPublishers.ofString(form));
    var response =
        HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.discarding());
    assertThat(response.statusCode()).isEqualTo(200);
    return reactions.poll(90, TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void answer(HttpExchange http) throws IOException {
    try (http) {
      String form = new String(http.getRequestBody().readAllBytes(), UTF_8);
      if (http.getRequestURI().getPath().startsWith("/chat.")) {
        reactions.add(URLDecoder.decode(form, UTF_8));
      }
      http.sendResponseHeaders(200, 0);
      http.getResponseBody().write(ANSWER.getBytes(UTF_8));
    }
  }
}
