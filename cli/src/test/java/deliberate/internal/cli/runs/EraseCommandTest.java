package deliberate.internal.cli.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import deliberate.api.Approval;
import deliberate.api.CallRefusedException;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.decision.DecisionRequest;
import deliberate.decision.Decisions;
import deliberate.decision.Providers;
import deliberate.internal.cli.CliRun;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.erasure.ErasedRun;
import deliberate.internal.erasure.ErasedValue;
import deliberate.internal.index.FleetRuns;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import deliberate.internal.link.EngineLink;
import deliberate.internal.notice.Notices;
import deliberate.internal.postgres.server.PrivatePostgres;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import deliberate.internal.signing.SigningKey;
import deliberate.internal.signing.VerifyingKey;
import deliberate.internal.store.FileStore;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoredFields;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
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
class EraseCommandTest {
  private static final String VALUE = "ann@shop.example";
  private static final String RULES =
      """
      results: [{id: hide, tool: card, mask: [email], restore_for: [mail.who]}]
      policy:
        rules:
          - {id: knows, tool: ask, when: "history.exists(c, c.tool == 'look' && c.args.who != '[erased]')", effect: deny}
          - {id: never, tool: wipe, effect: deny}
          - {id: big, tool: refund, effect: require_approval}
      """;

  @Parameter String store;
  @TempDir Path home;
  private String shared = "";
  private Path application;
  private Path operator;

  @BeforeEach
  void writeConfigs() throws IOException {
    shared =
        store.equals("files")
            ? "dir: app\n"
            : "store: {url: '%s', key: shared}\ndir: WHO\n"
                .formatted(PrivatePostgres.shared().freshUrl());
    signWith("first");
  }

  @Test
  void theValueGoesFromRunsTheStoreAndRunningProcessesAndEveryCallStays() throws Exception {
    String held;
    String other;
    try (Engine app = engine(application);
        Run run = start(app)) {
      call(run, "look", "ANN@Shop.example");
      call(run, "card", "anyone");
      call(run, "wipe", VALUE);
      held = call(run, "refund", VALUE);
      other = call(run, "refund", "cy");
      EngineLink.using(
              app.api(getClass()), Decisions.builder().provider(Providers.mock("a", 0.99))::build)
          .decide(DecisionRequest.of("Help " + VALUE).choices(List.of("a", "b")).provider("mock"));
    }
    String name = runs().keySet().iterator().next();
    String before = runs().get(name);
    Files.writeString(home.resolve("app/runs/" + RunSource.id(name) + ".html"), before);
    assertThat(cli("runs", "--user", "staff").out()).contains(RunSource.id(name));
    String counts = "2 approvals, 1 history, 1 masked value, 0 webhook events and 1 decision";
    assertThat(cli("erase", "--value", VALUE, "--dry-run").out()).contains(name, counts);
    assertThat(runs()).containsOnly(Map.entry(name, before));

    try (Engine app = engine(application)) {
      app.joinStore();
      assertThat(ask(app)).isEqualTo("knows");
      CliRun erased = cli("erase", "--value", VALUE);
      assertThat(erased.exit()).as(erased.err()).isZero();
      assertThat(erased.out()).contains(counts, "export packs, backups").doesNotContain(VALUE);
      for (int i = 0; i < 100 && !(ask(app).equals("ran") && filesWithValue().isEmpty()); i++) {
        Thread.sleep(200);
      }
      assertThat(ask(app)).isEqualTo("ran");
      assertThat(app.store().inbox().pending()).extracting(Approval::id).containsExactly(other);
    }

    assertThat(filesWithValue()).isEmpty();
    assertThat(String.join("", runs().values())).doesNotContainIgnoringCase("shop.example");
    assertThat(runs().get(name)).isEqualTo(Files.readString(home.resolve("app/runs/" + name)));
    assertThat(facts(runs().get(name))).isEqualTo(facts(before)).contains("wipe", "never");
    assertThat(cli("approvals", "show", held).out()).contains("[erased]").doesNotContain(VALUE);
    assertThat(cli("runs", "--tool", "wipe").out()).contains(RunSource.id(name));
    assertThat(cli("erase", "--value", VALUE).out()).contains("Erased the value from 0 runs.");
    assertPasses("first", "first");
  }

  @Test
  void anOpenRunIsNamedAndASignedOneNeedsTheKey() throws IOException {
    visit();
    Path keyless = Files.writeString(home.resolve("k.yaml"), shared.replace("WHO", "ops"));
    Map<String, String> before = runs();
    CliRun refused = CliRun.of("--config", keyless, "erase", "--value", VALUE);
    assertThat(refused.exit()).isOne();
    assertThat(refused.err()).contains("journal.signing_key");
    assertThat(cli("erase", "--value", " a ").exit()).isEqualTo(2);
    assertThat(runs()).isEqualTo(before);

    try (Engine app = engine(application);
        Run run = start(app)) {
      call(run, "look", VALUE);
      app.journal().shipNow();
      CliRun partial = cli("erase", "--value", VALUE);
      assertThat(partial.exit()).isOne();
      assertThat(partial.out())
          .contains(run.id() + ".jsonl  not reached: it is still open", "from 1 run");
    }
  }

  @Test
  void aRunThatWasWrittenAfreshGetsNoNewSealAndFailsTheAudit() throws IOException {
    visit();
    String name = runs().keySet().iterator().next();
    List<byte[]> lines = runs().get(name).lines().map(line -> line.getBytes(UTF_8)).toList();
    ErasedRun forged =
        ErasedRun.of(
            lines, new ErasedValue("help"), "run_none", SigningKey.read(home.resolve("first.key")));
    try (Engine ops = engine(operator)) {
      source(ops).replace(name, Sha256.hex(lines.get(lines.size() - 1)), forged.lines());
    }
    String planted = runs().get(name);

    CliRun refused = cli("erase", "--value", VALUE);
    assertThat(refused.exit()).isOne();
    assertThat(refused.out()).contains("the ledger does not list it as it is now");
    assertThat(runs().get(name)).isEqualTo(planted);
    assertThat(cli("audit").exit()).isOne();
  }

  @Test
  void aRunOfAnEarlierSigningKeyIsErasedOnlyIfThatKeyIsNamedAndAgainLater() throws IOException {
    visit();
    Path kept = Files.writeString(home.resolve("kept"), cli("checkpoint").out());
    signWith("second");
    visit();
    assertThat(cli("erase", "--value", VALUE).out())
        .contains("sealed by another key", "from 1 run");
    assertThat(cli("erase", "--value", VALUE, "--pubkey", home.resolve("first.pub")).exit())
        .isZero();
    assertThat(cli("erase", "--value", "help").out()).contains("from 2 runs");
    assertPasses("second", "first", "second");
    assertThat(
            cli(
                    "audit",
                    "--checkpoint",
                    kept,
                    "--pubkey",
                    home.resolve("first.pub"),
                    "--pubkey",
                    home.resolve("second.pub"))
                .exit())
        .isZero();
    assertThat(cli("audit", "--pubkey", home.resolve("first.pub")).exit()).isOne();
    assertThat(cli("validate", "--pubkey", home.resolve("first.pub")).out())
        .doesNotContain("vouched");

    assertThat(cli("prune", "--older-than", "0s").out()).contains("Removed 2 runs");
    assertThat(cli("audit").exit()).isZero();
  }

  @Test
  void killedAsItReplacesRunsItRaisesNoAlarmAndASecondTryEndsTheWork() throws Exception {
    try (Engine app = engine(application)) {
      for (int i = 0; i < 60; i++) {
        try (Run run = start(app)) {
          call(run, "look", VALUE);
        }
      }
    }
    String first = runs().keySet().iterator().next();
    Process erasing =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Erase.class.getName(),
                operator.toString())
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("output").toFile())
            .start();
    try (Engine ops = engine(operator)) {
      while (erasing.isAlive() && read(source(ops), first).contains(VALUE)) {
        Thread.sleep(2);
      }
    } finally {
      erasing.destroyForcibly().waitFor();
    }
    assertPasses("first", "first");

    assertThat(cli("erase", "--value", VALUE).exit()).isZero();
    assertThat(String.join("", runs().values())).doesNotContain(VALUE);
    assertThat(CliRun.of("--config", application, "recover").exit()).isZero();
    assertThat(filesWithValue()).isEmpty();
    assertPasses("first", "first");
  }

  @Test
  void anErasureThatNoGivenKeyVouchesForFailsTheAudit() throws IOException {
    visit();
    signWith("stranger");
    assertThat(cli("erase", "--value", VALUE, "--pubkey", home.resolve("first.pub")).exit())
        .isZero();

    CliRun audit = cli("audit", "--pubkey", home.resolve("first.pub"));
    assertThat(audit.exit()).isOne();
    assertThat(audit.out()).contains("an erasure of it that no event explains");
  }

  @Test
  void anUnsignedRunOfTheFirstReleaseIsAdoptedAndStaysUnsigned() throws IOException {
    assumeTrue(store.equals("files"), "shipping adopts a fleet's runs");
    Path file = Files.createDirectories(home.resolve("app/runs")).resolve("run_old.jsonl");
    Files.writeString(
        file,
        """
        {"decision_id":"dec_1","run_id":"run_old","timestamp":"2026-04-01T09:30:07.213Z",\
        "task":"help %s","decision_type":"run_end","reasoning":"","chosen":{"action":"end run"},\
        "alternatives":[],"seal":{"forks":0},"seq":1}
        """
            .formatted(VALUE));

    assertThat(cli("erase", "--value", VALUE).exit()).isZero();
    assertThat(cli("validate", "run_old").out()).contains("sealed, erased, with no signature");
    CliRun audit = cli("audit");
    assertThat(audit.exit()).isZero();
    assertThat(audit.out()).contains("adopted", "run_old: erased");
  }

  @Test
  void aDecisionThatWaitsToActForThePersonIsRemovedAndAnUnsentWebhookEventIsRewritten()
      throws IOException {
    try (Engine app = engine(application);
        Store documents =
            app.store().fleet() == null
                ? new FileStore(home.resolve("app/store"), false)
                : FleetStore.open(app.config().store().url())) {
      Decisions unsure =
          EngineLink.using(
              app.api(getClass()), Decisions.builder().provider(Providers.mock("a", 0.2))::build);
      for (String who : List.of(VALUE, "cy")) {
        try (Run run = start(app)) {
          run.principal(Principal.of(who));
          unsure.decide(
              DecisionRequest.of("Help " + VALUE).choices(List.of("a", "b")).provider("mock"));
        }
      }
      String body = Json.write(Map.of("data", Map.of("tool", "refund", "task", VALUE)));
      String queued = StoredFields.document("id", "msg_1", "body", body, "attempts", 0, "due", 0);
      documents.update(transaction -> transaction.put("outbox/1", queued, null));
      app.journal().shipNow();
      assertThat(unsure.history().all()).hasSize(2);

      assertThat(cli("erase", "--value", VALUE).out()).contains("1 webhook event and 2 decisions");
      assertThat(unsure.history().all())
          .singleElement()
          .satisfies(left -> assertThat(left.toJson()).contains("Help [erased]"));
      assertThat(app.store().inbox().pending()).hasSize(1);
      assertThat(documents.get("outbox/1")).contains("refund", "[erased]").doesNotContain(VALUE);
    }
  }

  @Test
  void noEarlierRevisionOfAHistoryStaysInTheStoresFiles() throws IOException {
    assumeTrue(store.equals("files"), "PostgreSQL's own vacuum removes its old rows");
    visit();
    List<String> events = new ArrayList<>();
    try (Store documents = new FileStore(home.resolve("app/store"), false)) {
      documents.forEach(
          "history", (name, page) -> events.addAll(StoredFields.parse(name, page).texts("events")));
    }
    assertThat(segments()).contains(events.get(0));
    cli("erase", "--value", VALUE);
    assertThat(segments()).doesNotContain(events.get(0));
  }

  private String segments() throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.list(home.resolve("app/store/segments"))) {
      for (Path file : files.toList()) {
        all.append(new String(Files.readAllBytes(file), UTF_8));
      }
    }
    return all.toString();
  }

  static final class Erase {
    public static void main(String[] args) {
      System.out.println(CliRun.of("--config", args[0], "erase", "--value", VALUE));
    }
  }

  private void assertPasses(String voucher, String... keys) {
    String key = VerifyingKey.read(home.resolve(voucher + ".pub")).base64();
    assertThat(cli("checkpoint").exit()).isZero();
    for (String command : List.of("validate", "audit")) {
      Stream<Object> options =
          Stream.of(keys).flatMap(name -> Stream.of("--pubkey", home.resolve(name + ".pub")));
      CliRun checked = cli(Stream.concat(Stream.of(command), options).toArray());
      assertThat(checked.exit()).as(checked.toString()).isZero();
      assertThat(checked.out()).contains("erased, vouched for by " + key);
    }
  }

  private void signWith(String key) throws IOException {
    CliRun.of("keygen", "--out", home.resolve(key));
    // The pattern would hit the hashes that the event must keep.
    String own =
        "journal: {sync: never, signing_key: %s.key}\nredact: {patterns: ['[0-9a-f]{40}']}\n"
            .formatted(key);
    application =
        Files.writeString(home.resolve("a.yaml"), RULES + own + shared.replace("WHO", "app"));
    operator =
        Files.writeString(home.resolve("o.yaml"), RULES + own + shared.replace("WHO", "ops"));
  }

  private void visit() {
    try (Engine app = engine(application);
        Run run = start(app)) {
      call(run, "look", VALUE);
    }
  }

  private Run start(Engine app) {
    return app.api(getClass())
        .startRun("help " + VALUE)
        .principal(Principal.of("staff"))
        .conversation("chat");
  }

  private String ask(Engine app) {
    try (Run run =
        app.api(getClass()).startRun("ask").principal(Principal.of("staff")).conversation("chat")) {
      return call(run, "ask", "anyone");
    }
  }

  /** Returns "ran", the id of the call's approval, or the rule that denied it. */
  private static String call(Run run, String tool, String who) {
    String result =
        switch (tool) {
          case "look" -> "{\"mail\":\"ann\\u0040shop.example\"}";
          case "card" -> VALUE;
          default -> "";
        };
    try {
      run.call(ToolCall.of(tool, Map.of("who", who)), () -> result);
      return "ran";
    } catch (CallRefusedException refused) {
      String approval = refused.refusal().approvalId();
      return approval == null ? refused.refusal().rule() : approval;
    }
  }

  /** What no erasure may change. */
  private static List<Object> facts(String run) throws JsonException {
    List<Object> facts = new ArrayList<>();
    for (String line : run.lines().toList()) {
      for (String path : List.of("chosen.tool", "policy.rule", "policy.effect", "timestamp")) {
        facts.add(Json.at(Json.parse(line), (Object[]) path.split("\\.")));
      }
    }
    return facts;
  }

  private List<Path> filesWithValue() throws IOException {
    List<Path> found = new ArrayList<>();
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (new String(Files.readAllBytes(file), UTF_8)
            .toLowerCase(Locale.ROOT)
            .contains("shop.example")) {
          found.add(file);
        }
      }
    } catch (NoSuchFileException | UncheckedIOException replacedMeanwhile) {
      found.add(home);
    }
    return found;
  }

  private Map<String, String> runs() throws IOException {
    Map<String, String> runs = new LinkedHashMap<>();
    try (Engine ops = engine(operator)) {
      for (String name : source(ops).names()) {
        runs.put(name, read(source(ops), name));
      }
    }
    return runs;
  }

  private static String read(RunSource source, String name) throws IOException {
    try (InputStream in = source.open(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static RunSource source(Engine engine) {
    RunFolder local = new RunFolder(engine.config().dir().resolve("runs"));
    FleetStore fleet = engine.store().fleet();
    return fleet == null ? local : new FleetRuns(fleet, local);
  }

  private static Engine engine(Path config) {
    return new Engine(ConfigLoader.load(config), Clock.systemUTC(), new Notices(line -> {}));
  }

  private CliRun cli(Object... args) {
    return CliRun.of(Stream.concat(Stream.of("--config", operator), Stream.of(args)).toArray());
  }
}
