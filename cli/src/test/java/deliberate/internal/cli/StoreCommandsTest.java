package deliberate.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.CallRefusedException;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.decision.DecisionRequest;
import deliberate.decision.Decisions;
import deliberate.decision.Providers;
import deliberate.internal.cli.console.ServeCommand;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.console.Console;
import deliberate.internal.console.http.ListenAddress;
import deliberate.internal.console.http.SignInTokens;
import deliberate.internal.engine.Engine;
import deliberate.internal.index.FleetRuns;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.json.Json;
import deliberate.internal.link.EngineLink;
import deliberate.internal.notice.Notices;
import deliberate.internal.postgres.server.PrivatePostgres;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** On PostgreSQL, the operator shares no folder with the application. */
@ParameterizedClass
@ValueSource(strings = {"files", "postgres"})
class StoreCommandsTest {
  private static final String CONFIG =
      """
      journal: {sync: never}
      policy:
        rules:
          - {id: big, tool: refund, when: size(history) < 9, effect: require_approval}
      console: {users: [{name: fin, role: approver, token_sha256: "%s"}]}
      """
          .formatted(SignInTokens.hash("fin"));

  @Parameter String store;
  @TempDir Path home;
  private Path application;
  private Path operator;

  @BeforeEach
  void writeConfigs() throws IOException {
    String shared =
        store.equals("files")
            ? "dir: data\n"
            : "store: {url: '%s', key: shared-by-all-replicas}\ndir: data-of-WHO\n"
                .formatted(PrivatePostgres.shared().freshUrl());
    application = Files.writeString(home.resolve("a.yaml"), CONFIG + shared.replace("WHO", "app"));
    operator = Files.writeString(home.resolve("o.yaml"), CONFIG + shared.replace("WHO", "ops"));
  }

  @Test
  void fleetListsAProcessAndANarrowHaltStopsItsCallsUntilTheSameUnhalt() throws Exception {
    assertThat(cli("fleet").out()).startsWith("No process has reported");
    Files.writeString(application, Files.readString(application) + "labels: {service: <b>shop}\n");
    try (Engine app = engine(application, Duration.ZERO);
        Engine server = engine(operator, Duration.ZERO);
        Console console =
            Console.start(
                ListenAddress.of("127.0.0.1", 0, null),
                ServeCommand.partsOf(server, runs(server)))) {
      app.joinFleet();
      for (int i = 0; i < 300 && cli("fleet", "--json").out().isEmpty(); i++) {
        Thread.sleep(200);
      }
      assertThat(Json.parseObject(cli("fleet", "--json").out()))
          .containsKeys("host", "version", "hooked", "last_seen")
          .containsEntry("service", "<b>shop")
          .containsEntry("mode", "enforce")
          .containsEntry("unguarded", 0L)
          .containsEntry("policy_digest", app.policy().get().text().digest());
      assertThat(cli("fleet").out()).containsPattern("ok +<b>shop .* enforce ");
      assertThat(get(console, "fleet").body()).contains("&lt;b&gt;shop", "enforce");

      assertThat(cli("halt", "--tool", " ").exit()).isEqualTo(2);
      assertThat(cli("halt", "--service", "shp").err()).contains("no process has reported");
      assertThat(cli("halt", "--service", "<b>shop", "--tool", "look").err()).isEmpty();
      assertThat(get(console, "halt").body()).contains("calls of look in &lt;b&gt;shop");
      assertThat(cli("unhalt").err()).contains("unhalt --service '<b>shop' --tool look`");
      assertThat(runsInNewProcess("look")).isFalse();
      assertThat(runsInNewProcess("search")).isTrue();
      assertThat(cli("doctor").out()).contains("calls of look in <b>shop are refused");
      cli("unhalt", "--service", "<b>shop", "--tool", "look");
      assertThat(runsInNewProcess("look")).isTrue();
    }
  }

  private boolean runsInNewProcess(String tool) {
    try (Engine engine = engine(application, Duration.ZERO);
        Run run = engine.api(getClass()).startRun("help")) {
      return run.call(ToolCall.of(tool, Map.of()), () -> true);
    } catch (CallRefusedException refused) {
      return false;
    }
  }

  @Test
  void pruneErasesOnePersonsApprovalsHistoryAndDecisionsAndRecordsHowMany() {
    String erased = visit("ann", Duration.ZERO);
    String spared = visit("cy", Duration.ZERO);
    String counts = "2 approvals, 1 history and 2 decisions";

    assertThat(cli("prune", "--principal", "ann", "--dry-run").out()).contains(counts);
    assertThat(cli("prune", "--principal", "ann").out()).contains(counts);

    assertThat(cli("approvals", "list").out()).contains(spared).doesNotContain(erased);
    assertThat(decisionsOf("ann")).isZero();
    assertThat(decisionsOf("cy")).isEqualTo(2);
    String record =
        cli("runs", "--json")
            .out()
            .lines()
            .filter(run -> run.contains("prune"))
            .findAny()
            .orElseThrow();
    assertThat(cli("replay", record.replaceAll(".*?(run_[0-9a-z]{26}).*", "$1"), "--json").out())
        .contains(counts)
        .doesNotContain("\"ann\"");
    assertThat(cli("validate").exit()).isZero();
    assertThat(cli("prune", "--conversation", "chat-cy", "--json").out())
        .contains("\"approvals\":2", "\"histories\":1", "\"decisions\":2");
  }

  @Test
  void pruneByAgeKeepsWhatIsNewAndWhatStillWaits() {
    String waiting = visit("ann", Duration.ofHours(-3));
    visit("cy", Duration.ZERO);

    assertThat(cli("prune", "--older-than", "2h").out())
        .contains("0 approvals, 1 history and 1 decision");

    assertThat(cli("approvals", "list").out()).contains(waiting);
    assertThat(decisionsOf("ann")).isOne();
  }

  @Test
  void doctorFindsAStaleApprovalThatNoRunItReadsMentions() {
    String stale = visit("ann", Duration.ofHours(-3));
    String fresh = visit("cy", Duration.ZERO);

    assertThat(cli("doctor", "--last", "1").out()).contains(stale).doesNotContain(fresh);
    cli("approvals", "reject", stale);
    assertThat(cli("doctor", "--until", "1h").out()).contains("Stale").doesNotContain(stale);
  }

  @Test
  void doctorSaysWhenEveryCallIsHalted() {
    visit("ann", Duration.ZERO);
    assertThat(cli("doctor").out()).doesNotContain("halted");
    cli("halt", "--as", "ops");
    assertThat(cli("doctor").out()).contains("halted by ops");
  }

  @Test
  void theLastRunIsTheApplicationsAndNotTheAnswers() {
    assertThat(cli("approvals", "approve", visit("ann", Duration.ZERO)).exit()).isZero();
    assertThat(cli("replay", "last").out()).contains("help ann");
  }

  @Test
  void theConsoleShowsRunsAndTakesAnAnswerAndAHalt() throws Exception {
    String id = visit("ann", Duration.ZERO);
    String run = cli("runs", "--json").out().replaceAll("(?s).*?(run_[0-9a-z]{26}).*", "$1");
    try (Engine engine = engine(operator, Duration.ZERO);
        Console console =
            Console.start(
                ListenAddress.of("127.0.0.1", 0, null),
                ServeCommand.partsOf(engine, runs(engine)))) {
      assertThat(get(console, "").body()).contains("help ann");
      assertThat(get(console, "?q=order-7").body()).contains(run);
      assertThat(get(console, "replay/" + run).body()).contains("order-7");
      assertThat(get(console, "raw/" + run).body())
          .isEqualTo(
              Files.readString(
                  ConfigLoader.load(application).dir().resolve("runs/" + run + ".jsonl")));
      assertThat(get(console, "raw/%00").statusCode()).isEqualTo(404);
      assertThat(get(console, "decisions?tenant=tenant-of-ann").body()).contains("dec_");
      assertThat(get(console, "approvals").body()).contains(id);
      assertThat(post(console, "approvals/" + id + "/approve")).isEqualTo(303);
      assertThat(post(console, "approvals/" + id + "/reject")).isEqualTo(409);
      assertThat(cli("approvals", "show", id).out()).contains("fin");
      assertThat(post(console, "halt")).isEqualTo(303);
    }
    try (Engine engine = engine(application, Duration.ZERO)) {
      engine.joinStore();
      assertThat(engine.store().halts().halted().by()).isEqualTo("fin");
    }
  }

  /** Makes a settled decision, one that waits and a held refund, whose approval's id it returns. */
  private String visit(String user, Duration clockOffset) {
    try (Engine engine = engine(application, clockOffset);
        Run run = engine.api(getClass()).startRun("help " + user)) {
      run.principal(Principal.of(user).withTenant("tenant-of-" + user))
          .conversation("chat-" + user);
      for (double confidence : new double[] {0.99, 0.2}) {
        decisions(engine, clockOffset, confidence)
            .decide(DecisionRequest.of("Choose").choices(List.of("a", "b")).provider("mock"));
      }
      return run.call(ToolCall.of("refund", Map.of("order", "order-7")), () -> "not held");
    } catch (CallRefusedException held) {
      return held.refusal().approvalId();
    }
  }

  private int decisionsOf(String user) {
    try (Engine engine = engine(application, Duration.ZERO)) {
      return decisions(engine, Duration.ZERO, 1)
          .forTenant("tenant-of-" + user)
          .history()
          .all()
          .size();
    }
  }

  private Decisions decisions(Engine engine, Duration clockOffset, double confidence) {
    Clock clock = Clock.offset(Clock.systemUTC(), clockOffset);
    return EngineLink.using(
        engine.api(getClass()),
        Decisions.builder().clock(clock).provider(Providers.mock("a", confidence))::build);
  }

  private static Engine engine(Path config, Duration clockOffset) {
    Clock clock = Clock.offset(Clock.systemUTC(), clockOffset);
    return new Engine(ConfigLoader.load(config), clock, new Notices(line -> {}));
  }

  private static RunSource runs(Engine engine) {
    RunFolder local = new RunFolder(engine.config().dir().resolve("runs"));
    FleetStore fleet = engine.store().fleet();
    return fleet == null ? local : new FleetRuns(fleet, local);
  }

  private CliRun cli(Object... args) {
    return CliRun.of(Stream.concat(Stream.of("--config", operator), Stream.of(args)).toArray());
  }

  private static HttpResponse<String> get(Console console, String path) throws Exception {
    return send(HttpRequest.newBuilder(URI.create(console.url() + path)));
  }

  private static int post(Console console, String path) throws Exception {
    return send(HttpRequest.newBuilder(URI.create(console.url() + path))
            .header("Authorization", "Bearer fin")
            .POST(HttpRequest.BodyPublishers.noBody()))
        .statusCode();
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
  }
}
