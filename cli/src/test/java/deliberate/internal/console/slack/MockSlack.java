package deliberate.internal.console.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.slack.api.SlackConfig;
import com.slack.api.methods.response.auth.AuthTestResponse;
import com.slack.api.methods.response.users.UsersInfoResponse;
import com.slack.api.model.User;
import com.slack.api.model.block.ActionsBlock;
import com.slack.api.model.block.LayoutBlock;
import com.slack.api.model.block.element.ButtonElement;
import com.slack.api.util.json.GsonFactory;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Slack's Web API on loopback, as its docs describe it. Slack's SDK reads the blocks. */
final class MockSlack implements AutoCloseable {
  static final String TOKEN = "xoxb-made-up";
  static final Gson GSON = strictGson();

  /** Every message that was posted, as it stands now. */
  final List<Message> messages = new CopyOnWriteArrayList<>();

  /** What one member alone was shown, as "MEMBER: text". */
  final List<String> notes = new CopyOnWriteArrayList<>();

  final List<Request> requests = new CopyOnWriteArrayList<>();

  /** For the next requests: an error's name, an HTTP status, or "lost" for no answer. */
  final Queue<String> faults = new ConcurrentLinkedQueue<>();

  /** No request is answered while this is above zero. */
  volatile CountDownLatch stall = new CountDownLatch(0);

  private final List<Throwable> violations = new CopyOnWriteArrayList<>();
  private final Map<String, User> members = new ConcurrentHashMap<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;
  private final Clock clock;

  record Request(String method, String channel, Instant at) {}

  record Message(String channel, String ts, String summary, List<LayoutBlock> blocks) {
    /** The text of all its elements, in order. */
    String text() {
      return String.join("", strings("text"));
    }

    List<String> strings(String name) {
      List<String> found = new ArrayList<>();
      collect(GSON.toJsonTree(blocks), name, found);
      return found;
    }

    List<ButtonElement> buttons() {
      return blocks.stream()
          .filter(ActionsBlock.class::isInstance)
          .flatMap(block -> ((ActionsBlock) block).getElements().stream())
          .map(ButtonElement.class::cast)
          .toList();
    }
  }

  MockSlack(Clock clock) throws IOException {
    this.clock = clock;
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/api/", this::handle);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/api/";
  }

  /** Adds a member of the app's own workspace, whose address is confirmed. */
  User member(String id, String email) {
    User user = new User();
    user.setId(id);
    user.setTeamId("T1");
    user.setEmailConfirmed(true);
    user.setProfile(new User.Profile());
    user.getProfile().setEmail(email);
    members.put(id, user);
    return user;
  }

  @Override
  public void close() {
    stall.countDown();
    server.stop(0);
    threads.shutdown();
    assertThat(violations).isEmpty();
  }

  private void handle(HttpExchange http) {
    try (http) {
      String method = http.getRequestURI().getPath().substring("/api/".length());
      assertThat(http.getRequestHeaders().getFirst("Content-Type"))
          .isEqualTo("application/x-www-form-urlencoded");
      Map<String, String> form = new HashMap<>();
      for (String pair : new String(http.getRequestBody().readAllBytes(), UTF_8).split("&", -1)) {
        String[] parts = pair.split("=", 2);
        form.put(parts[0], parts.length < 2 ? "" : URLDecoder.decode(parts[1], UTF_8));
      }
      CountDownLatch gate = stall;
      requests.add(new Request(method, form.get("channel"), clock.instant()));
      gate.await();
      boolean known =
          ("Bearer " + TOKEN).equals(http.getRequestHeaders().getFirst("Authorization"));
      String fault = known ? faults.poll() : "invalid_auth";
      if (fault == null) {
        respond(http, 200, perform(method, form));
      } else if (fault.equals("lost")) {
        perform(method, form);
      } else if (fault.matches("\\d+")) {
        if (fault.equals("429")) {
          http.getResponseHeaders().set("Retry-After", "600");
        }
        respond(http, Integer.parseInt(fault), error("failed"));
      } else {
        respond(http, 200, error(fault));
      }
    } catch (IOException callerLeft) {
      // A process that ends does not wait for its answer.
    } catch (RuntimeException | AssertionError | InterruptedException e) {
      violations.add(e);
    }
  }

  private synchronized Object perform(String method, Map<String, String> form) {
    String channel = form.get("channel");
    switch (method) {
      case "chat.postMessage" -> {
        assertThat(form).containsEntry("mrkdwn", "false").containsEntry("unfurl_links", "false");
        String id = channel.startsWith("#") ? "C-" + channel.substring(1) : channel;
        String ts = "1700000000.%06d".formatted(messages.size());
        messages.add(read(id, ts, form));
        return Map.of("ok", true, "channel", id, "ts", ts);
      }
      case "chat.update" -> {
        for (int i = 0; i < messages.size(); i++) {
          Message old = messages.get(i);
          if (old.channel().equals(channel) && old.ts().equals(form.get("ts"))) {
            messages.set(i, read(channel, old.ts(), form));
            return Map.of("ok", true, "channel", channel, "ts", old.ts());
          }
        }
        return error("message_not_found");
      }
      case "chat.postEphemeral" -> {
        notes.add(form.get("user") + ": " + read(channel, "", form).text());
        return Map.of("ok", true, "message_ts", "1700000001.000000");
      }
      case "users.info" -> {
        UsersInfoResponse info = new UsersInfoResponse();
        info.setOk(true);
        info.setUser(members.get(form.get("user")));
        return info.getUser() == null ? error("user_not_found") : info;
      }
      case "auth.test" -> {
        AuthTestResponse app = new AuthTestResponse();
        app.setOk(true);
        app.setTeamId("T1");
        return app;
      }
      default -> throw new AssertionError("the manifest has no scope for " + method);
    }
  }

  /** Holds a message to Slack's limits, and to what the SDK knows of its blocks. */
  private static Message read(String channel, String ts, Map<String, String> form) {
    String json = form.get("blocks");
    var message =
        new Message(
            channel, ts, form.get("text"), List.of(GSON.fromJson(json, LayoutBlock[].class)));
    assertThat(json.getBytes(UTF_8).length).isLessThan(12_000);
    assertThat(message.blocks()).hasSizeBetween(1, 50);
    assertThat(message.summary()).hasSizeBetween(1, 4_000).doesNotContain("<", ">");
    assertThat(form).containsEntry("parse", "none");
    assertThat(message.strings("text")).allMatch(text -> !text.isEmpty() && text.length() <= 3_000);
    assertThat(message.strings("type")).doesNotContain("mrkdwn", "broadcast", "user");
    for (String name : List.of("type", "text", "url", "action_id", "value")) {
      List<String> sent = new ArrayList<>();
      collect(JsonParser.parseString(json), name, sent);
      assertThat(message.strings(name)).containsExactlyInAnyOrderElementsOf(sent);
    }
    return message;
  }

  private static void collect(JsonElement json, String name, List<String> found) {
    if (json.isJsonArray()) {
      json.getAsJsonArray().forEach(item -> collect(item, name, found));
    } else if (json.isJsonObject()) {
      for (Map.Entry<String, JsonElement> field : json.getAsJsonObject().entrySet()) {
        if (field.getKey().equals(name) && field.getValue().isJsonPrimitive()) {
          found.add(field.getValue().getAsString());
        }
        collect(field.getValue(), name, found);
      }
    }
  }

  private static Object error(String name) {
    return Map.of("ok", false, "error", name);
  }

  private static void respond(HttpExchange http, int status, Object answer) throws IOException {
    byte[] body = GSON.toJson(answer).getBytes(UTF_8);
    http.sendResponseHeaders(status, body.length);
    http.getResponseBody().write(body);
  }

  /** It throws at a block or an element that the SDK does not know. */
  private static Gson strictGson() {
    SlackConfig config = new SlackConfig();
    config.setFailOnUnknownProperties(true);
    return GsonFactory.createSnakeCase(config);
  }
}
