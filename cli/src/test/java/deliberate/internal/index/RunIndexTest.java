package deliberate.internal.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import deliberate.api.CallRefusedException;
import deliberate.api.Principal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.cli.CliRun;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.journal.RunChangeList;
import deliberate.internal.notice.Notices;
import deliberate.internal.postgres.server.PrivatePostgres;
import deliberate.internal.record.RunFolder;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"files", "postgres", "pgbouncer"})
class RunIndexTest {
  private static final String CONFIG =
      """
      dir: data
      journal: {sync: never}
      labels: {service: shop}
      policy: {rules: [{id: no-drop, tool: drop, effect: deny}]}
      """;

  @Parameter String store;
  @TempDir Path home;
  private Path config;

  @BeforeEach
  void writeConfig() throws Exception {
    String fleet = "";
    if (!onFiles()) {
      PrivatePostgres server = PrivatePostgres.shared();
      String url = store.equals("pgbouncer") ? server.pooled(server.freshUrl()) : server.freshUrl();
      fleet = "store: {url: '%s', key: shared-by-all-replicas}".formatted(url);
    }
    config = Files.writeString(home.resolve("deliberate.yaml"), CONFIG + fleet);
  }

  @Test
  void runsPicksByToolRuleUserLabelStatusAndTime() {
    String old = call(Duration.ofDays(3), "ann", "look");
    assertThat(runs("--user", "ann")).containsExactly(old);
    String dropped = call(Duration.ZERO, "Bob", "drop");

    assertThat(runs("--tool", "DROP", "--rule", "no-drop", "--user", "bob"))
        .containsExactly(dropped);
    assertThat(runs("--tool", "drop", "--user", "ann")).isEmpty();
    assertThat(runs("--label", "service=shop")).containsExactly(old, dropped);
    assertThat(runs("--label", "service=shop", "--label", "env=prod")).isEmpty();
    assertThat(runs("--status", "blocked,failure")).containsExactly(dropped);
    assertThat(runs("--since", "1d")).containsExactly(dropped);
    assertThat(runs("--since", "4d", "--until", "2d")).containsExactly(old);
    assertThat(cli("runs", "--user", "nobody").err()).contains("matches");
    assertThat(cli("runs", "--label", "shop").err()).contains("NAME=VALUE");
  }

  @Test
  void anIndexThatIsDeletedOrDamagedIsRebuiltAndWritersGoOn() throws Exception {
    String first = call(Duration.ZERO, "ann", "look");
    assertThat(runs("--user", "ann")).containsExactly(first);
    if (onFiles()) {
      Files.writeString(home.resolve("data/index/runs.db"), "no database".repeat(100));
    } else {
      sql("DROP TABLE deliberate_index_changes");
    }
    String second = call(Duration.ZERO, "ann", "look");

    assertThat(runs("--user", "ann")).containsExactly(first, second);
  }

  @Test
  void pruneFindsARunThatWasChangedByHandAndLeavesNothingOfItInTheIndex() throws Exception {
    String run = call(Duration.ZERO, "ann", "look");
    if (onFiles()) {
      addMany(run);
    }
    assertThat(runs("--user", "eve")).isEmpty();
    if (onFiles()) {
      Files.writeString(file(run), Files.readString(file(run)).replace("ann", "eve"));
    } else {
      sql(
          "UPDATE deliberate_lines SET line = convert_to(replace(convert_from(line, 'UTF8'), 'ann', 'eve'), 'UTF8')");
    }

    if (onFiles()) {
      assertThat(cli("prune", "--principal", "eve", "--dry-run").err()).contains("--rescan");
    }
    CliRun pruned = cli("prune", "--principal", "eve", "--rescan");
    assertThat(pruned.out()).contains(run, "Removed 1 run");
    assertThat(pruned.err()).doesNotContain("--rescan");
    try (Engine engine = engine(Duration.ZERO);
        RunIndex index = RunIndex.keptWith(source(engine))) {
      assertThat(index.all(RunFilter.ofNames("", "", "eve").query())).isEmpty();
      assertThat(index.calls(RunFilter.ofNames("", "", "eve"), 1)).isEmpty();
    }
  }

  @Test
  void amongManyFilesThoseOfWritersAndThoseCopiedInOrDeletedAreNoticed() throws IOException {
    assumeTrue(onFiles());
    String first = call(Duration.ZERO, "ann", "look");
    addMany(first);
    assertThat(runs("--user", "ann")).containsExactly(first);

    Path list = home.resolve("data").resolve(RunChangeList.FILE);
    try (Engine engine = engine(Duration.ZERO);
        Run open = engine.api(getClass()).startRun("grows")) {
      open.call(ToolCall.of("look", Map.of()), () -> "done");
      assertThat(runs("--tool", "pay")).isEmpty();
      open.call(ToolCall.of("pay", Map.of()), () -> "done");
      assertThat(runs("--tool", "pay")).containsExactly(open.id());
      assertThat(list)
          .as("not begun anew, as it is when the folder is listed")
          .content()
          .contains(open.id());
    }

    String pruned = call(Duration.ZERO, "eve", "look");
    assertThat(cli("prune", "--principal", "eve").out()).contains(pruned);
    assertThat(runs("--user", "eve")).isEmpty();
    assertThat(list).as("nor is it after a prune").content().contains(pruned);

    Files.move(file(first), file("copied"));
    String later = call(Duration.ZERO, "ann", "look");
    assertThat(runs("--user", "ann")).containsExactly("copied", later);
  }

  @Test
  void aQueuedRunKeepsItsPlaceWhenAnotherProcessFindsItToo() throws IOException {
    call(Duration.ZERO, "ann", "look");
    try (Engine engine = engine(Duration.ZERO);
        RunIndex one = RunIndex.keptWith(source(engine));
        RunIndex other = RunIndex.keptWith(source(engine))) {
      one.findChanges(false);
      long upTo = one.summary().lastQueued();
      other.findChanges(true);
      one.readSome(upTo);

      assertThat(one.summary().runs()).isEqualTo(1);
    }
  }

  @Test
  void commandsThatBuildTheIndexAtOnceEachFindALongRunByItsLastCall() {
    String id;
    try (Engine engine = engine(Duration.ZERO);
        Run run = engine.api(getClass()).startRun("long")) {
      for (int i = 0; i <= 100; i++) {
        run.call(ToolCall.of("tool" + i, Map.of("note", "word ".repeat(100))), () -> "done");
      }
      id = run.id();
    }
    Supplier<List<String>> command = () -> runs("--tool", "tool100");

    assertThat(
            Stream.generate(
                    () -> CompletableFuture.supplyAsync(command, task -> new Thread(task).start()))
                .limit(3)
                .toList())
        .allSatisfy(found -> assertThat(found.join()).containsExactly(id));
  }

  @Test
  void anExportOfAPeriodHoldsItsRunsOnly() {
    call(Duration.ofDays(3), "ann", "look");
    String run = call(Duration.ZERO, "ann", "look");

    assertThat(cli("export", "--since", "1d", "--out", home.resolve("pack")).exit()).isZero();
    assertThat(home.resolve("pack/runs").toFile().list()).containsExactly(run + ".jsonl");
  }

  @Test
  void anExportPackIsReadWithoutBeingWrittenTo() {
    String run = call(Duration.ZERO, "ann", "look");
    Path pack = home.resolve("pack");
    cli("export", "--out", pack);

    assertThat(cli("runs", "--dir", pack, "--user", "ann").out()).contains(run);
    assertThat(cli("verify", pack).exit()).isZero();
  }

  @Test
  void everyPartOfAWordIsFoundAndTheSumsOfAnyPeriodAreThoseOfItsCalls() throws IOException {
    Random random = new Random(15);
    Instant now = Instant.now().truncatedTo(ChronoUnit.MINUTES);
    Map<String, String> words = new TreeMap<>();
    List<Instant> times = new ArrayList<>();
    AtomicReference<Instant> time = new AtomicReference<>(now);
    Clock clock = ((InstantSource) time::get).withZone(ZoneOffset.UTC);
    try (Engine engine = new Engine(ConfigLoader.load(config), clock, new Notices(line -> {}))) {
      for (int i = 0; i < 40; i++) {
        time.set(now.minusSeconds(60L * random.nextInt(5_000)));
        String word = "İß-Σ" + Long.toString(random.nextLong(), 36) + "日本語";
        try (Run run = engine.api(getClass()).startRun("about " + word)) {
          run.call(ToolCall.of("look", Map.of()), () -> "done");
          words.put(run.id() + ".jsonl", word.toLowerCase(Locale.ROOT));
          times.add(time.get());
        }
      }
    }
    try (Engine engine = engine(Duration.ZERO);
        RunIndex index = RunIndex.keptWith(source(engine))) {
      index.catchUp(false, done -> {});
      for (Map.Entry<String, String> run : words.entrySet()) {
        int start = random.nextInt(10);
        String part = run.getValue().substring(start, start + 1 + random.nextInt(8));
        assertThat(index.latest(filter(Map.of("q", part)).query(), ListPosition.TOP, 50))
            .extracting(ListPosition::name)
            .contains(run.getKey());
        assertThat(index.all(filter(Map.of("q", run.getValue())).query()))
            .containsExactly(run.getKey());

        Instant since = now.minusSeconds(60L * random.nextInt(5_000));
        Instant until = since.plusSeconds(60L * random.nextInt(4_000));
        RunFilter period = filter(Map.of("since", "" + since, "until", "" + until));
        long calls = times.stream().filter(at -> !at.isBefore(since) && !at.isAfter(until)).count();
        assertThat(index.calls(period, 1_440).stream().mapToLong(CallSum::calls).sum())
            .isEqualTo(calls);
        assertThat(index.all(period.query())).hasSize((int) calls);
      }
    }
  }

  private boolean onFiles() {
    return store.equals("files");
  }

  private static RunFilter filter(Map<String, String> fields) {
    return RunFilter.of(name -> fields.getOrDefault(name, ""), Instant.now());
  }

  /** More than the index would compare each time. */
  private void addMany(String run) throws IOException {
    List<String> lines = Files.readAllLines(file(run));
    String seal = lines.get(lines.size() - 1).replace("ann", "zed");
    for (int i = 0; i < 1_001; i++) {
      Files.writeString(file("a" + i), seal + "\n");
    }
  }

  private Path file(String run) {
    return home.resolve("data/runs/" + run + ".jsonl");
  }

  private String call(Duration ago, String user, String tool) {
    try (Engine engine = engine(ago);
        Run run = engine.api(getClass()).startRun("a task")) {
      try {
        run.principal(Principal.of(user)).call(ToolCall.of(tool, Map.of()), () -> "done");
      } catch (CallRefusedException e) {
        assertThat(tool).isEqualTo("drop");
      }
      return run.id();
    }
  }

  private void sql(String statement) throws SQLException {
    try (Engine engine = engine(Duration.ZERO);
        Connection connection = engine.store().fleet().connect()) {
      new IndexSession(connection).script(statement);
      connection.commit();
    }
  }

  private Engine engine(Duration ago) {
    Clock clock = Clock.offset(Clock.systemUTC(), ago.negated());
    return new Engine(ConfigLoader.load(config), clock, new Notices(line -> {}));
  }

  private RunSource source(Engine engine) {
    RunFolder local = new RunFolder(home.resolve("data/runs"));
    return onFiles() ? local : new FleetRuns(engine.store().fleet(), local);
  }

  private List<String> runs(String... options) {
    CliRun listed = cli(Stream.concat(Stream.of("runs", "--json"), Stream.of(options)).toArray());
    assertThat(listed.exit()).as(listed.err()).isZero();
    assertThat(listed.err()).doesNotContain("no index");
    return listed
        .out()
        .lines()
        .map(line -> line.replaceAll(".*?\"run_id\":\"(.*?)\".*", "$1"))
        .toList();
  }

  private CliRun cli(Object... args) {
    return CliRun.of(Stream.concat(Stream.of("--config", config), Stream.of(args)).toArray());
  }
}
