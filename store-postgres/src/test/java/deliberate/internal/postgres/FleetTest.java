package deliberate.internal.postgres;

import static deliberate.internal.contract.TestFleet.BIG_REFUNDS;
import static deliberate.internal.contract.TestFleet.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.api.Verdict;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.contract.Soak;
import deliberate.internal.contract.TestFleet;
import deliberate.internal.contract.TestFleet.Replica;
import deliberate.internal.engine.Engine;
import deliberate.internal.history.HistoryContractTest;
import deliberate.internal.journal.recovery.AbandonedRuns;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.notice.Notices;
import deliberate.internal.postgres.server.PrivatePostgres;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.StoredCounter;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only PostgreSQL does. */
class FleetTest {
  private static final String IRREVERSIBLE = "tools: {wipe: {irreversible: true}}\n";

  /** Replaces each new document with the settings that it was written under. */
  static final String NOTE_SETTINGS =
      """
        CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
          NEW.value = current_setting('synchronous_commit') || ', '
            || current_setting('transaction_isolation');
          RETURN NEW; END $$;
        CREATE TRIGGER note BEFORE INSERT ON deliberate_documents FOR EACH ROW EXECUTE FUNCTION note()
        """;

  private final PrivatePostgres server = PrivatePostgres.shared();
  @TempDir Path dir;
  private TestFleet fleet;
  private FleetStore store;

  @BeforeEach
  void open() {
    fleet = new TestFleet(dir);
    assertThat(fleet.url).as("the store that the contracts run on here").contains("postgresql");
    store = FleetStore.open(fleet.url);
  }

  @AfterEach
  void close() {
    fleet.close();
    store.close();
  }

  @Test
  void inAnOutageOnlyCallsThatNeedTheStoreAreRefusedAndAllRecovers() throws Exception {
    String config =
        HistoryContractTest.LOOK_FIRST
            + "    - {id: held, tool: pay, effect: require_approval}\n"
            + "    - {id: cap, tool: send, effect: deny, limit: {max: 99, per: 1h}}\n"
            + "    - {id: trial, tool: search, mode: observe, effect: deny, limit: {max: 1, per: 1h}}\n"
            + IRREVERSIBLE;
    Replica app = fleet.start(config);
    app.approvals.hold(ToolCall.of("lookup", "{}"), new Verdict.Hold(null, null, null), List.of());
    Replica late;
    server.crash();
    try {
      late = fleet.start(config);
      for (String tool : List.of("refund", "pay", "send", "wipe")) {
        assertThat(app.call(tool, "{}", "ann", "chat-1").message())
            .contains("PostgreSQL store cannot be used")
            .doesNotContain("user=");
      }
      assertThat(app.call("lookup", "{}", "ann", "chat-1")).isNull();
      assertThat(app.call("search", "{}", "ann", "chat-1")).isNull();
    } finally {
      server.start();
    }

    await(() -> late.refund("{}") == null);
    await(() -> app.call("send", "{}", "ann", "chat-1") == null);
    assertThat(app.call("wipe", "{}", "ann", "chat-1")).isNull();
  }

  @Test
  void afterRestartsUnderLoadTheJournalEqualsTheLocalFiles() throws Exception {
    AtomicBoolean stop = new AtomicBoolean();
    AtomicInteger calls = new AtomicInteger();
    List<Thread> threads = new ArrayList<>();
    List<Replica> replicas = List.of(fleet.start(""), fleet.start(""));
    for (int i = 0; i < 4; i++) {
      Replica app = replicas.get(i % 2);
      threads.add(new Thread(() -> work(app, stop, calls)));
    }
    threads.forEach(Thread::start);
    for (int restart = 0; restart < Soak.times(1, 5); restart++) {
      int before = calls.get();
      await(() -> calls.get() > before + 200 && isUp() && !store.copies().isEmpty());
      server.crash();
      int during = calls.get();
      await(() -> calls.get() > during + 200);
      server.start();
    }
    stop.set(true);
    for (Thread thread : threads) {
      thread.join();
    }
    for (Replica replica : replicas) {
      await(() -> isUp(replica.engine.store().fleet()));
    }
    await(this::isUp);
    fleet.close();

    assertThat(store.copies()).hasSameSizeAs(fleet.runFiles());
    for (Path file : fleet.runFiles()) {
      assertThat(copy(file.getFileName().toString().replace(".jsonl", "")))
          .isEqualTo(Files.readString(file));
    }
  }

  @Test
  void anIrreversibleCallWhoseDiskVanishedIsAnUnknownForkUnlessItsFileTurnsUp() throws Exception {
    Replica app = fleet.start(BIG_REFUNDS + IRREVERSIBLE);
    Engine elsewhere = fleet.start("dir: another-disk\n").engine;
    String id;
    try (Run run = app.api.startRun("clean up")) {
      id = run.id();
      run.call(ToolCall.of("lookup", "{}"), () -> "found");
      app.engine.recoverAll();
      run.call(
          ToolCall.of("wipe", "{}"),
          () -> {
            assertThat(AbandonedRuns.recover(elsewhere.journal(), store, Duration.ofMinutes(5)))
                .isEmpty();
            return AbandonedRuns.recover(elsewhere.journal(), store, Duration.ZERO).isEmpty()
                ? "not recovered"
                : checkStandIn(copy(run.id()));
          });
    }
    fleet.close();

    assertThat(copy(id))
        .isEqualTo(Files.readString(fleet.runFiles().get(0)))
        .contains("the stand-in was right");
  }

  @Test
  void aLaterProcessShipsWhatAnEarlierOneLeftButNotWhatWasPruned() throws Exception {
    Files.createDirectories(dir.resolve("data/runs"));
    Files.writeString(dir.resolve("data/runs/run_a.jsonl"), "{\"seq\":1}\n{\"seq\":2}\n{\"torn");
    Files.writeString(dir.resolve("data/runs/run_b.jsonl"), "{\"seq\":1}\n");
    store.prune("run_b");
    fleet.start("");
    fleet.close();

    assertThat(store.copies()).containsExactly(new FleetStore.Copy("run_a", 20));
  }

  @Test
  void aCallMadeWhileTheHostShutsDownIsStillCountedAndShipped() throws Exception {
    Replica app =
        fleet.start("policy: {rules: [{id: cap, effect: deny, limit: {max: 1, per: 1h}}]}");
    fleet.close();

    assertThat(app.refund("{}")).isNull();
    assertThat(app.refund("{}").rule()).isEqualTo("cap");
    assertThat(store.copies()).hasSameSizeAs(fleet.runFiles()).isNotEmpty();
  }

  @Test
  void aWrongKeyOrDatabaseStopsStartUp() {
    fleet.start("");
    String config = fleet.config("");
    assertThatThrownBy(() -> start(config.replace("a-key-that", "another-key-that")))
        .isInstanceOf(StoreException.Misconfigured.class)
        .hasMessageContaining("store.key");
    assertThatThrownBy(() -> start(config.replace("/postgres?", "/absent?")))
        .isInstanceOf(StoreException.Misconfigured.class)
        .hasMessageContaining("absent");
  }

  @Test
  void aPlainUserNeedsOnlyItsSchemaAndIsToldAtStartIfThatIsMissing() throws SQLException {
    String schema = fleet.url.replaceFirst(".*=", "");
    String config = fleet.config(BIG_REFUNDS).replace("user=test", "user=" + schema);
    sql("CREATE ROLE " + schema + " LOGIN");
    assertThatThrownBy(() -> start(config))
        .isInstanceOf(StoreException.Misconfigured.class)
        .hasMessageContaining("schema does not exist, or this user may not use it");
    sql("GRANT USAGE ON SCHEMA " + schema + " TO " + schema);
    assertThatThrownBy(() -> start(config))
        .isInstanceOf(StoreException.Misconfigured.class)
        .hasMessageContaining("permission denied");
    sql("GRANT CREATE ON SCHEMA " + schema + " TO " + schema);

    start(config);

    assertThat(fleet.warnings).isEmpty();
    assertThat(store.get("key/check")).isNotNull();
  }

  @Test
  void theServersOwnDefaultsWeakenNeitherCommitsNorIsolation() throws SQLException {
    store.get("makes/tables");
    sql(NOTE_SETTINGS);
    String options = "-c synchronous_commit=off -c default_transaction_isolation=serializable";
    try (Store lax = FleetStore.open(fleet.url + "&options=" + URLEncoder.encode(options, UTF_8))) {
      count(lax);
      assertThat(lax.get("a/b")).isEqualTo("on, read committed");
    }
  }

  @Test
  void connectionsToAServerThatBecameReadOnlyAreReplaced() throws SQLException {
    String user = fleet.url.replaceFirst(".*=", "");
    store.get("makes/tables");
    sql("CREATE ROLE " + user + " LOGIN SUPERUSER");
    sql("ALTER ROLE " + user + " SET default_transaction_read_only = on");
    try (Store failedOver = FleetStore.open(fleet.url.replace("user=test", "user=" + user))) {
      assertThatThrownBy(() -> count(failedOver)).hasMessageContaining("read-only");
      sql("ALTER ROLE " + user + " RESET ALL");
      count(failedOver);
      assertThat(failedOver.get("a/b")).contains("\"count\":1");
    }
  }

  private static void count(Store store) {
    store.transact(
        transaction -> {
          new StoredCounter("a/b").add(transaction, 1);
          return true;
        });
  }

  private void sql(String command) throws SQLException {
    try (Connection connection = DriverManager.getConnection(fleet.url);
        Statement statement = connection.createStatement()) {
      statement.execute(command);
    }
  }

  private static String checkStandIn(String copy) {
    List<String> lines = copy.lines().toList();
    assertThat(lines).hasSize(3);
    assertThat(lines.get(1)).contains("\"tool\":\"wipe\"", "\"outcome_status\":\"unknown\"");
    assertThat(lines.get(2)).contains("\"forks\":2", "\"recovered\":true");
    return "the stand-in was right";
  }

  private static void work(Replica app, AtomicBoolean stop, AtomicInteger calls) {
    while (!stop.get()) {
      try (Run run = app.api.startRun("load é\u0000")) {
        for (int i = 0; i < 50; i++) {
          run.call(ToolCall.of("lookup", "{\"n\":" + calls.incrementAndGet() + "}"), () -> "😀");
          Thread.sleep(2);
        }
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  private void start(String config) {
    try (Engine engine =
        new Engine(ConfigLoader.parse(config, dir), fleet, new Notices(fleet.warnings::add))) {
      engine.joinStore();
    }
  }

  private boolean isUp() {
    return isUp(store);
  }

  private static boolean isUp(FleetStore store) {
    try {
      return store.get("no/such") == null;
    } catch (StoreException e) {
      return false;
    }
  }

  private String copy(String runId) throws IOException {
    try (InputStream in = store.read(runId)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
