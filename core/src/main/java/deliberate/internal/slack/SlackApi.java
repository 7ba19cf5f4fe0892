package deliberate.internal.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import deliberate.internal.config.SlackConfig;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The few methods of Slack's Web API that are used. */
public final class SlackApi {
  static final String POST = "chat.postMessage";
  static final String UPDATE = "chat.update";

  private static final int CONNECT_MILLIS = 10_000;

  /** Long, since a post that is given up on may still appear, and would be posted again. */
  private static final int READ_MILLIS = 60_000;

  private static final int MAX_ANSWER_BYTES = 1 << 20;

  private final SlackConfig config;

  /** Where a message is. {@code ts} is its id within the channel. */
  public record Posted(String channel, String ts) {}

  SlackApi(SlackConfig config) {
    this.config = config;
  }

  Posted post(String channel, SlackMessage message) throws SlackException {
    Map<String, Object> arguments = message.arguments();
    arguments.putAll(
        Json.object(
            "channel", channel, "mrkdwn", false, "unfurl_links", false, "unfurl_media", false));
    Object answer = call(POST, arguments);
    if (Json.at(answer, "channel") instanceof String id
        && Json.at(answer, "ts") instanceof String ts) {
      return new Posted(id, ts);
    }
    throw SlackException.unanswered(POST, "an answer that names no message", true);
  }

  void update(Posted place, SlackMessage message) throws SlackException {
    Map<String, Object> arguments = message.arguments();
    arguments.putAll(Json.object("channel", place.channel(), "ts", place.ts()));
    call(UPDATE, arguments);
  }

  /** Shows a note in a channel, to one member alone. */
  public void tell(String channel, String member, String note) throws SlackException {
    Map<String, Object> arguments = SlackMessage.note(note).arguments();
    arguments.putAll(Json.object("channel", channel, "user", member));
    call("chat.postEphemeral", arguments);
  }

  /**
   * A member's email address, if Slack has confirmed it. It is null for a member of another
   * organization in a shared channel, since that organization chooses its members' addresses.
   */
  public @Nullable String confirmedEmail(String member) throws SlackException {
    Object user = Json.at(call("users.info", Map.of("user", member)), "user");
    Object app = call("auth.test", Map.of());
    boolean isOurs =
        isSame(Json.at(app, "team_id"), Json.at(user, "team_id"))
            || isSame(
                Json.at(app, "enterprise_id"), Json.at(user, "enterprise_user", "enterprise_id"));
    return isOurs
            && Objects.equals(Json.at(user, "is_email_confirmed"), true)
            && !Objects.equals(Json.at(user, "deleted"), true)
            && Json.at(user, "profile", "email") instanceof String email
            // Outside ASCII, two addresses can differ and still be equal but for their case.
            && email.matches("\\p{Graph}+")
        ? email
        : null;
  }

  private static boolean isSame(@Nullable Object ours, @Nullable Object theirs) {
    return ours instanceof String id && !id.isEmpty() && id.equals(theirs);
  }

  /** Arguments go as a form, which every method takes; only some take JSON. */
  private @Nullable Object call(String method, Map<String, Object> arguments)
      throws SlackException {
    StringJoiner form = new StringJoiner("&");
    arguments.forEach(
        (name, value) -> {
          String text = value instanceof String plain ? plain : Json.write(value);
          form.add(name + "=" + URLEncoder.encode(text, UTF_8));
        });
    byte[] body = form.toString().getBytes(UTF_8);
    HttpURLConnection connection = null;
    boolean connected = false;
    try {
      connection = open(method, body.length);
      connection.connect();
      connected = true;
      try (OutputStream out = connection.getOutputStream()) {
        out.write(body);
      }
      return read(method, connection);
    } catch (IOException | JsonException e) {
      throw SlackException.unanswered(method, e.getClass().getSimpleName(), connected);
    } finally {
      if (connection != null) {
        connection.disconnect();
      }
    }
  }

  private HttpURLConnection open(String method, int length) throws IOException {
    var connection =
        (HttpURLConnection) URI.create(config.apiUrl() + "/" + method).toURL().openConnection();
    connection.setRequestMethod("POST");
    connection.setInstanceFollowRedirects(false);
    connection.setConnectTimeout(CONNECT_MILLIS);
    connection.setReadTimeout(READ_MILLIS);
    connection.setDoOutput(true);
    // Without a fixed length, the JDK silently repeats a POST whose connection breaks.
    connection.setFixedLengthStreamingMode(length);
    connection.setRequestProperty("Authorization", "Bearer " + config.token());
    connection.setRequestProperty("Content-Type", "application/x-www-form-urlencoded");
    return connection;
  }

  private static @Nullable Object read(String method, HttpURLConnection connection)
      throws IOException, JsonException, SlackException {
    int status = connection.getResponseCode();
    if (status == 429) {
      long seconds = connection.getHeaderFieldLong("Retry-After", 30);
      throw SlackException.limited(method, Duration.ofSeconds(Math.min(seconds, 3_600)));
    }
    if (status != 200) {
      throw SlackException.unanswered(method, "status " + status, status >= 500);
    }
    try (InputStream in = connection.getInputStream()) {
      Object answer = Json.parse(in.readNBytes(MAX_ANSWER_BYTES));
      if (!Objects.equals(Json.at(answer, "ok"), true)) {
        throw SlackException.refused(method, String.valueOf(Json.at(answer, "error")));
      }
      return answer;
    }
  }
}
