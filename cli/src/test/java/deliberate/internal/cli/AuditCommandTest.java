package deliberate.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import deliberate.api.Outcome;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.cli.console.ServeCommand;
import deliberate.internal.console.Console;
import deliberate.internal.console.http.ListenAddress;
import deliberate.internal.engine.Engine;
import deliberate.internal.journal.RunLog;
import deliberate.internal.journal.format.RecordContext;
import deliberate.internal.journal.recovery.AbandonedRuns;
import deliberate.internal.json.Json;
import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.merkle.Checkpoint;
import deliberate.internal.record.RunFolder;
import deliberate.internal.signing.SigningKey;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"files", "postgres"})
class AuditCommandTest {
  private static final Path FIRST_RELEASE =
      Path.of("../integration-tests/compatibility/golden/0.1/pack/runs");

  @Parameter String store;
  @TempDir Path home;
  private LedgerSite site;

  @BeforeEach
  void makeSite() throws IOException {
    site = new LedgerSite(home, store);
  }

  @Test
  void anAuditNamesEachRunThatIsDeletedCutShortAlteredRewrittenOrAdded() throws Exception {
    List<String> runs = Stream.generate(() -> site.record("ann")).limit(5).toList();
    assertThat(findings("--pubkey", site.pubkey)).isEmpty();
    assertThat(site.entries()).hasSize(10).noneMatch(line -> line.contains("\"ann\""));

    site.put(runs.get(0), List.of());
    site.put(runs.get(1), Files.readAllLines(site.file(runs.get(1))).subList(0, 1));
    site.put(runs.get(2), Files.readAllLines(site.file(runs.get(2))).subList(1, 3));
    List<String> rewritten = site.rewritten(runs.get(3), "wipe", "read", site.key);
    site.put(runs.get(3), rewritten);
    site.put("run_added", site.rewritten(runs.get(4), runs.get(4), "run_added", site.key));
    // Entering the new seal as well hides nothing.
    site.enter(new LedgerEntry.Sealed(runs.get(3), LedgerSite.hash(rewritten)));

    assertThat(findings())
        .containsExactlyInAnyOrder(
            "missing " + runs.get(0),
            "changed " + runs.get(1),
            "changed " + runs.get(2),
            "changed " + runs.get(3),
            "unlisted run_added");
    CliRun audit = site.cli("audit");
    assertThat(audit.exit()).isEqualTo(1);
    assertThat(audit.out()).contains("cut short", "rewritten", "5 problems", "the key's holder");
    assertThat(site.cli("doctor").out()).containsPattern("FAIL +The last audit.*5 problems");
  }

  @Test
  void aLedgerThatLostARunsEntriesFailsItsOwnCheckpointOrElseAKeptOne() throws Exception {
    site.record("ann");
    String hidden = site.record("bo");
    Path kept = Files.writeString(home.resolve("kept"), site.cli("checkpoint").out());
    site.put(hidden, List.of());
    site.dropEntriesOf(hidden);
    assertThat(site.cli("audit").out()).contains("FAIL", "rolled back");
    assertThat(site.cli("checkpoint").err()).contains("no checkpoint was made");

    site.dropCheckpoints();
    assertThat(site.cli("audit", "--pubkey", site.pubkey).out())
        .contains("FAIL", "no signed checkpoint");

    site.cli("checkpoint");
    assertThat(findings("--pubkey", site.pubkey)).as("rebuilt by the key's holder").isEmpty();
    assertThat(site.cli("audit", "--checkpoint", kept).out()).contains("FAIL", "rolled back");
    site.record("cy");
    assertThat(site.cli("audit", "--checkpoint", kept).out()).contains("FAIL", "forked");
  }

  @Test
  void aCheckpointIsSignedSentAsAnEventOnceAndReadHoweverItWasSaved() throws Exception {
    Files.writeString(site.config, "events: [{file: events.jsonl}]\n", APPEND);
    site.record("ann");
    String note = site.cli("checkpoint").out();
    assertThat(Checkpoint.parse(note).size()).isEqualTo(2);
    assertThat(Checkpoint.parse(note).signedBy(site.key.publicKey())).isTrue();
    List<String> events = Files.readAllLines(home.resolve("events.jsonl"));
    assertThat(events).singleElement().asString().contains("checkpoint.made", Json.write(note));
    site.record("bo");

    List<Object> arguments = new ArrayList<>(List.of("--pubkey", site.pubkey));
    for (Path file :
        List.of(
            Files.writeString(home.resolve("crlf"), "\uFEFF" + note.replace("\n", "\r\n")),
            Files.writeString(home.resolve("wide"), note, UTF_16),
            Files.writeString(home.resolve("event"), events.get(0)),
            Files.writeString(home.resolve("json"), site.cli("checkpoint", "--json").out()))) {
      arguments.addAll(List.of("--checkpoint", file));
    }
    assertThat(findings(arguments.toArray())).isEmpty();
    CliRun bad = site.cli("audit", "--checkpoint", site.pubkey);
    assertThat(bad.exit()).isEqualTo(2);
    assertThat(bad.err()).contains("key.pub is not a checkpoint");
  }

  @Test
  void aPruneIsListedAndAnEntryThatNoEventExplainsIsAnAlarm() throws Exception {
    String pruned = site.record("ann");
    String hidden = site.record("bo");
    String plain = site.record("cy");
    String event =
        site.cli("prune", "--principal", "ann")
            .out()
            .replaceAll("(?s).*on record in (\\w+).*", "$1");
    assertThat(findings("--pubkey", site.pubkey)).containsExactly("pruned " + pruned);

    site.put(hidden, List.of());
    site.enter(
        new LedgerEntry.Pruned(hidden, event),
        new LedgerEntry.Pruned(hidden, plain),
        new LedgerEntry.Pruned(hidden, "run_none"));
    String alarm = "unexplained " + hidden;
    assertThat(findings()).containsExactlyInAnyOrder("pruned " + pruned, alarm, alarm, alarm);

    site.put(event, List.of());
    assertThat(findings()).contains("missing " + event, "unexplained " + pruned);
  }

  @Test
  void anErasedEntryThatNoEventExplainsOrThatStartsElsewhereExcusesNoChange() throws Exception {
    String run = site.record("ann");
    String other = site.record("bo");
    String sealed = LedgerSite.hash(Files.readAllLines(site.file(run)));
    List<String> changed = site.rewritten(run, "wipe", "read", site.key);
    site.put(run, changed);

    site.enter(new LedgerEntry.Erased(run, "0".repeat(64), LedgerSite.hash(changed), other));
    assertThat(findings()).contains("changed " + run);
    site.enter(new LedgerEntry.Erased(run, sealed, LedgerSite.hash(changed), other));
    assertThat(findings()).contains("unexplained " + run);
  }

  @Test
  void afterAChangeOfKeyAnAuditNeedsBoth() throws Exception {
    String earlier = site.record("ann");
    SigningKey next = SigningKey.generate();
    Files.writeString(home.resolve("key.pem"), next.pem());
    Path nextPub = Files.writeString(home.resolve("next.pub"), next.publicKey().pem());
    String later = site.record("bo");

    assertThat(findings("--pubkey", site.pubkey, "--pubkey", nextPub)).isEmpty();
    assertThat(findings("--pubkey", nextPub)).containsExactly("unsigned " + earlier);
    assertThat(findings("--pubkey", site.pubkey))
        .containsExactly("ledger null", "unsigned " + later);
  }

  @Test
  void runsOfTheFirstReleaseAreAdoptedOnceAndThenCovered() throws Exception {
    site.record("ann");
    List<String> old = new RunFolder(FIRST_RELEASE).names();
    List<String> ids = old.stream().map(name -> name.replace(".jsonl", "")).toList();
    for (String id : ids) {
      site.put(id, Files.readAllLines(FIRST_RELEASE.resolve(id + ".jsonl")));
    }

    assertThat(site.cli("checkpoint").err()).contains("adopted 3 runs");
    assertThat(findings()).isEqualTo(ids.stream().map(id -> "adopted " + id).toList());
    assertThat(site.entries()).hasSize(5);
    site.put(ids.get(0), List.of());
    assertThat(findings()).contains("missing " + ids.get(0));
  }

  @Test
  void writersThatOpenAndSealRunsDuringAuditsRaiseNoAlarm() throws Exception {
    site.record("ann");
    Runnable writer = () -> Stream.generate(() -> site.record("bo")).limit(8).forEach(id -> {});
    var writers =
        CompletableFuture.allOf(
            CompletableFuture.runAsync(writer, work -> new Thread(work).start()),
            CompletableFuture.runAsync(writer, work -> new Thread(work).start()));
    do {
      CliRun audit = site.cli("audit", "--pubkey", site.pubkey);
      assertThat(audit.exit()).as(audit.out() + audit.err()).isZero();
    } while (!writers.isDone());
    writers.join();

    assertThat(site.entries()).hasSize(34).doesNotHaveDuplicates();
    assertThat(Checkpoint.parse(site.cli("checkpoint").out()).size()).isEqualTo(34);
    assertThat(findings("--pubkey", site.pubkey)).isEmpty();
  }

  @Test
  void anOpenRunIsListedSoThatItsRemovalShows() throws Exception {
    try (Engine engine = site.engine();
        Run run = engine.api(getClass()).startRun("tidy up")) {
      run.call(ToolCall.of("wipe", Map.of()), () -> "wiped");
      engine.journal().shipNow();
      assertThat(site.cli("audit").out()).contains("OK", "Not sealed yet: 1 run");
      site.put(run.id(), List.of());
      assertThat(findings()).containsExactly("missing " + run.id());
    }
  }

  @Test
  void aTornEntryCostsNoLaterOne() throws Exception {
    assumeTrue(site.url == null, "a row is never torn");
    site.record("ann");
    Files.writeString(site.data.resolve("ledger/entries.jsonl"), "{\"type\":\"ope", APPEND);
    assertThat(findings()).isEmpty();
    site.record("bo");
    assertThat(findings("--pubkey", site.pubkey)).isEmpty();
    assertThat(site.entries()).hasSize(4);
  }

  @Test
  void anEndingThatStandsInForAVanishedWriterMayGiveWayToTheRealOne() throws Exception {
    assumeTrue(site.url != null, "only a fleet ends another machine's runs");
    String id;
    try (Engine writer = site.engine()) {
      RunLog run = writer.journal().newRun();
      id = run.id();
      var context = new RecordContext("tidy up", null, null);
      run.record(
          writer.journal().fork(context, "cli").event("note", "begin", "ops", false),
          Outcome.success(null));
      writer.journal().shipNow();
      Files.writeString(
          site.config, Files.readString(site.config).replace("dir: data", "dir: elsewhere"));
      try (Engine other = site.engine()) {
        assertThat(AbandonedRuns.recover(other.journal(), other.store().fleet(), Duration.ZERO))
            .hasSize(1);
      }
      assertThat(findings()).isEmpty();
    }
    assertThat(findings("--pubkey", site.pubkey)).containsExactly("note " + id);
  }

  @Test
  void doctorAndTheConsoleShowTheLastAuditAndWhatAnUnsignedRunCannotShow() throws Exception {
    Files.writeString(
        site.config, Files.readString(site.config).replace(", signing_key: key.pem", ""));
    site.record("ann");
    assertThat(site.cli("doctor").out()).contains("No audit has looked");
    assertThat(site.cli("audit").out()).contains("Not signed: 1 run");

    String[] shown = {
      "passed 1 run", "covers 2 entries and is not signed", "cannot show who wrote"
    };
    assertThat(site.cli("doctor").out()).contains(shown);
    try (Engine server = site.engine();
        Console console =
            Console.start(
                ListenAddress.of("127.0.0.1", 0, null),
                ServeCommand.partsOf(server, new RunFolder(site.data.resolve("runs"))))) {
      var page = HttpRequest.newBuilder(URI.create(console.url() + "ledger")).build();
      assertThat(HttpClient.newHttpClient().send(page, HttpResponse.BodyHandlers.ofString()).body())
          .contains(shown);
    }
  }

  @Test
  void aPlaceWithNoRunsAndNoLedgerDoesNotPass() {
    CliRun audit = site.cli("audit");
    assertThat(audit.exit()).isEqualTo(2);
    assertThat(audit.err()).contains("no runs and no ledger");
    assertThat(site.data).doesNotExist();
  }

  /** Each finding's kind and run. It also checks that the exit code goes with them. */
  private List<String> findings(Object... options) throws Exception {
    CliRun audit =
        site.cli(Stream.concat(Stream.of("audit", "--json"), Stream.of(options)).toArray());
    List<String> found = new ArrayList<>();
    boolean ok = true;
    for (String line : audit.out().lines().toList()) {
      Map<String, Object> json = Json.parseObject(line);
      if (json.containsKey("finding")) {
        found.add(json.get("finding") + " " + json.get("run_id"));
        ok &= json.get("ok").equals(true);
      }
    }
    assertThat(audit.exit()).as(audit.out() + audit.err()).isEqualTo(ok ? 0 : 1);
    return found;
  }
}
