package deliberate.internal.console.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.slack.api.app_backend.SlackSignature;
import com.slack.api.app_backend.interactive_components.payload.BlockActionPayload;
import deliberate.api.Approval;
import deliberate.api.CallRefusedException;
import deliberate.api.Decision;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.cli.console.ServeCommand;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.console.Console;
import deliberate.internal.console.http.ListenAddress;
import deliberate.internal.console.http.SignInTokens;
import deliberate.internal.console.slack.MockSlack.Message;
import deliberate.internal.engine.Engine;
import deliberate.internal.notice.Notices;
import deliberate.internal.postgres.server.PrivatePostgres;
import deliberate.internal.record.RunFolder;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Services and consoles in this JVM that share a store, a mock Slack and a clock. */
final class SlackFixture extends Clock implements AutoCloseable {
  static final String SECRET = "made-up-signing-secret";
  static final String CHANNELS = "{'@Finance': CFINANCE1, default: '#approvals'}";

  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final String COMMON =
      """
      dir: data
      journal: {sync: never}
      policy:
        rules:
          - {id: big, tool: refund, effect: require_approval, reason: Over 500, assignee: "@finance"}
          - {id: rest, tool: "*", effect: require_approval}
      console:
        users:
          - {name: fin, role: approver, groups: finance, aliases: fin@shop.test, token_sha256: "%s"}
          - {name: ops@shop.test, role: approver, token_sha256: "%s"}
          - {name: eye, groups: finance, token_sha256: "%s"}
      """
          .formatted(SignInTokens.hash("fin"), SignInTokens.hash("ops"), SignInTokens.hash("eye"));

  final MockSlack slack = new MockSlack(this);
  final List<String> warnings = new CopyOnWriteArrayList<>();

  private final Path home;
  private final String store;
  private final List<Engine> engines = new ArrayList<>();
  private final List<Console> consoles = new ArrayList<>();
  private volatile Duration ahead = Duration.ZERO;

  /** {@code kind} is "files" or "postgres". */
  SlackFixture(Path home, String kind) throws IOException {
    this.home = home;
    store =
        kind.equals("files")
            ? ""
            : "store: {url: '%s', key: shared-by-all-replicas}\n"
                .formatted(PrivatePostgres.shared().freshUrl());
  }

  /** The section of a process that talks to the mock. */
  String section(String channels) {
    return """
        approvals:
          console_url: https://console.test
          slack:
            api_url: %s
            token: %s
            signing_secret: %s
            channels: %s
            users: {UFIN1: fin, UEYE1: eye, UGONE1: nobody}
        """
        .formatted(slack.url(), MockSlack.TOKEN, SECRET, channels);
  }

  Engine start() {
    return start(section(CHANNELS));
  }

  Engine start(String yaml) {
    var config = ConfigLoader.parse(COMMON + store + yaml, home);
    Engine engine = new Engine(config, this, new Notices(warnings::add));
    engines.add(engine);
    engine.joinStore();
    return engine;
  }

  void stop(Engine engine) {
    engines.remove(engine);
    engine.close();
  }

  Console serve(Engine engine) throws IOException {
    Console console =
        Console.start(
            ListenAddress.of("127.0.0.1", 0, "https://console.test"),
            ServeCommand.partsOf(engine, new RunFolder(home.resolve("data/runs"))));
    consoles.add(console);
    return console;
  }

  /** Returns the id of the call's approval. */
  static String hold(Engine engine, String user, ToolCall call, String why) {
    try (Run run = engine.api(SlackFixture.class).startRun("help with order 7")) {
      run.principal(Principal.of(user))
          .recordDeliberation(Decision.of(call.tool(), why).withTool(call.tool()));
      return assertThrows(CallRefusedException.class, () -> run.call(call, () -> "ran"))
          .refusal()
          .approvalId();
    }
  }

  static String hold(Engine engine, String tool, int amount) {
    return hold(engine, "ann", ToolCall.of(tool, "{\"amount\":" + amount + "}"), "it is due");
  }

  static Approval approval(Engine engine, String id) {
    return engine.store().inbox().find(id);
  }

  /** Waits until a message about this approval holds the text. */
  Message await(String id, String text) {
    List<Message> found = new ArrayList<>();
    await(
        () -> {
          slack.messages.stream()
              .filter(message -> message.text().contains(id) && message.text().contains(text))
              .forEach(found::add);
          return !found.isEmpty();
        });
    return found.get(0);
  }

  void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofSeconds(90).toNanos();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        List<String> texts = slack.messages.stream().map(Message::text).toList();
        throw new AssertionError("not in 90 s: " + texts + slack.notes + warnings);
      }
      LockSupport.parkNanos(50_000_000);
      // So that Slack's rates cost the tests less time.
      advance(Duration.ofMillis(100));
    }
  }

  /** The form that Slack sends for a click, made from the SDK's classes. */
  static String click(String member, Message message, String button, String id) {
    var user = new BlockActionPayload.User();
    user.setId(member);
    user.setUsername("fin");
    var container = new BlockActionPayload.Container();
    container.setChannelId(message.channel());
    container.setMessageTs(message.ts());
    var action = new BlockActionPayload.Action();
    action.setActionId(button);
    action.setValue(id);
    action.setActionTs(Long.toString(System.nanoTime()));
    var echoed = new com.slack.api.model.Message();
    echoed.setText(message.summary());
    echoed.setBlocks(message.blocks());
    var payload = new BlockActionPayload();
    payload.setUser(user);
    payload.setContainer(container);
    payload.setMessage(echoed);
    payload.setActions(List.of(action));
    return "payload=" + URLEncoder.encode(MockSlack.GSON.toJson(payload), UTF_8);
  }

  /** Signs a form as of now, with the SDK. Returns the status. */
  int send(Console console, String form) throws Exception {
    String time = Long.toString(instant().getEpochSecond());
    return send(console, form, time, sign(SECRET, time, form));
  }

  static String sign(String secret, String time, String form) {
    return new SlackSignature.Generator(secret).generate(time, form);
  }

  static int send(Console console, String form, String time, String signature) throws Exception {
    var request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + console.port() + "/slack/actions"))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .header(SlackSignature.HeaderNames.X_SLACK_REQUEST_TIMESTAMP, time)
            .header(SlackSignature.HeaderNames.X_SLACK_SIGNATURE, signature)
            .POST(HttpRequest.BodyPublishers.ofString(form));
    return HTTP.send(request.build(), HttpResponse.BodyHandlers.discarding()).statusCode();
  }

  void advance(Duration time) {
    ahead = ahead.plus(time);
  }

  @Override
  public Instant instant() {
    return Instant.now().plus(ahead);
  }

  @Override
  public ZoneId getZone() {
    return ZoneOffset.UTC;
  }

  @Override
  public Clock withZone(ZoneId zone) {
    return this;
  }

  @Override
  public void close() {
    slack.stall.countDown();
    consoles.forEach(Console::close);
    engines.forEach(Engine::close);
    slack.close();
  }
}
