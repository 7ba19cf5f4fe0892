package deliberate.internal.postgres;

import static deliberate.internal.contract.TestFleet.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.internal.contract.TestFleet.Replica;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.journal.shipping.RunShipper;
import deliberate.internal.postgres.server.PrivatePostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShippingTest extends PostgresFixture {
  private static final String RUNS = "SELECT count(*) FROM deliberate_runs WHERE bytes > 0";

  @Test
  void theDatabaseRefusesToRemoveARunAndLeaveItsLines() throws Exception {
    run();

    for (String removal :
        List.of("DELETE FROM deliberate_runs", "TRUNCATE deliberate_runs CASCADE")) {
      assertThatThrownBy(() -> sql(removal)).hasMessageContaining("deliberate prune");
    }
    assertThat(sql(RUNS)).isEqualTo("1");
  }

  @Test
  void aStartLooksAtNoRunThatWasShippedBeforeButRecoverDoes() throws Exception {
    Path shipped = run();
    sql("TRUNCATE deliberate_runs, deliberate_lines CASCADE");

    run();
    assertThat(copy(shipped)).isNull();
    assertThat(dir.resolve("data/unshipped").toFile().list()).containsExactly("listed-for");

    fleet.start("").engine.recoverAll();
    assertThat(copy(shipped)).isEqualTo(Files.readString(shipped));
  }

  @Test
  void whatAnOutageKeptFromTheStoreIsShippedByTheNextStart() throws Exception {
    run();
    Replica app = fleet.start("");
    server.crash();
    try {
      app.refund("{}");
      fleet.close();
    } finally {
      server.start();
    }
    assertThat(fleet.warnings).anyMatch(line -> line.contains("some of the journal is only in"));

    fleet.start("");
    await(() -> sql(RUNS).equals("2"));
  }

  @Test
  void runsFromBeforeTheStoreOrFromAnotherDatabaseAreShipped() throws Exception {
    run();
    fleet.startWith("dir: data").refund("{}");
    fleet.close();
    fleet.start("");
    await(() -> sql(RUNS).equals("2"));
    fleet.close();

    String other = server.freshUrl();
    fleet.startWith(fleet.config("").replace(fleet.url, other));
    await(() -> PrivatePostgres.sql(other, RUNS).equals("2"));
  }

  @Test
  void moreRunsThanAreFollowedInMemoryAllArrive() throws Exception {
    Path runs = Files.createDirectories(dir.resolve("runs"));
    try (FleetStore store = FleetStore.open(fleet.url)) {
      RunShipper shipper = new RunShipper(store, dir);
      for (int i = 0; i < 23_000; i++) {
        if (i % 10 == 0) {
          Files.writeString(
              runs.resolve("run_" + i + ".jsonl"), "{\"decision_type\":\"run_end\"}\n");
        }
        shipper.watch("run_" + i);
      }
      await(
          () -> {
            shipper.ship();
            return sql(RUNS).equals("2300");
          });
    }
  }

  @Test
  void aRunLargerThanABatchArrivesInOrderWhenTwoProcessesShipIt() throws Exception {
    Path file = Files.createDirectories(dir.resolve("data/runs")).resolve("run_a.jsonl");
    Files.write(file, IntStream.range(0, 3_000).mapToObj(i -> i + "é".repeat(500)).toList());
    Replica first = fleet.start("");
    Replica second = fleet.start("");

    together(2, List.of(first.engine::recoverAll, second.engine::recoverAll));

    await(() -> Files.readString(file).equals(copy(file)));
  }

  @Test
  void recoverPutsBackMissingRowsButOnlyFromAFileThatIsWholeAndAgrees() throws Exception {
    Path whole = run();
    Path edited = run();
    Path changedInStore = run();
    sql("DELETE FROM deliberate_lines WHERE seq = 1");
    Files.writeString(edited, Files.readString(edited).replace("refund", "REFUND"));
    sql("UPDATE deliberate_lines SET line = 'x' WHERE run_id = '" + id(changedInStore) + "'");

    List<String> problems = fleet.start("").engine.recoverAll().problems();

    assertThat(copy(whole)).isEqualTo(Files.readString(whole));
    assertThat(copy(edited)).hasLineCount(1);
    assertThat(copy(changedInStore)).isEqualTo("x\n");
    assertThat(problems)
        .hasSize(2)
        .anyMatch(line -> line.contains(id(edited)) && line.contains("not whole"))
        .anyMatch(line -> line.contains(id(changedInStore)) && line.contains("differs"));
  }

  @Test
  void keepLocalDeletesOnlyOldFilesThatTheStoreHoldsWholeOrHasPruned() throws Exception {
    Path equal = run();
    Path pruned = run();
    Path damaged = run();
    Path recent = run();
    for (Path old : List.of(equal, pruned, damaged)) {
      assertThat(old.toFile().setLastModified(0)).isTrue();
    }
    sql("UPDATE deliberate_lines SET line = 'x' WHERE run_id = '" + id(damaged) + "'");
    String text = Files.readString(equal);
    try (FleetStore store = FleetStore.open(fleet.url)) {
      store.prune(id(pruned));
    }

    fleet.startWith(fleet.config("").replace("store: {", "store: {keep_local: 1h, "));

    await(() -> fleet.runFiles().size() <= 2);
    assertThat(fleet.runFiles()).containsExactly(damaged, recent);
    assertThat(copy(equal)).isEqualTo(text);
  }

  /** A process that makes one call and ends. */
  private Path run() throws IOException {
    Replica app = fleet.start("");
    // On a busy machine, the first connection may take longer than an exit waits.
    app.engine.store().fleet().progress(List.of());
    app.refund("{}");
    fleet.close();
    List<Path> files = fleet.runFiles();
    return files.get(files.size() - 1);
  }
}
