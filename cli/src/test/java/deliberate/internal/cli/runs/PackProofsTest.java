package deliberate.internal.cli.runs;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.ToolCall;
import deliberate.internal.cli.CliRun;
import deliberate.internal.engine.Engine;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.json.Json;
import deliberate.internal.ledger.FileLedger;
import deliberate.internal.ledger.LedgerEntry;
import deliberate.internal.record.RunSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackProofsTest {
  @TempDir Path home;
  private RecordedFolder folder;
  private List<Path> recent;
  private Path pack;

  @BeforeEach
  void record() throws IOException {
    folder = new RecordedFolder(home, "", "");
    folder.record(2, 10);
    recent = folder.record(3, 2);
    pack = home.resolve("pack");
  }

  @Test
  void aPackProvesItsSealedRunsAndSaysThatAnOpenOneIsNotProved() {
    try (Engine engine = folder.engine(0)) {
      engine.api(getClass()).startRun("still going").call(ToolCall.of("look_up", "{}"), () -> "");
      assertThat(folder.cli("export", "--out", pack).out()).contains("leaves out none");
    }
    assertThat(folder.cli("verify", pack, "--journal-pubkey", folder.publicKey).out())
        .contains(
            "OK", "lists 5 of its 6 runs", "open or unlisted", "signed by a given journal key");
    CliRun.of("keygen", "--out", home.resolve("other"));
    assertFails("none of the given journal keys", "--journal-pubkey", home.resolve("other.pub"));
  }

  @Test
  void aDeletedOrPrunedRunCountsAsLeftOutOnlyInItsOwnPeriod() throws Exception {
    Files.delete(recent.get(0));
    assertThat(folder.cli("export", "--out", pack, "--since", "5d").out())
        .contains("leaves out 1 of the period's runs, 0 of them pruned");
    assertThat(
            Json.at(Json.parse(folder.cli("verify", pack, "--json").out()), "ledger", "left_out"))
        .isEqualTo(1L);
    assertThat(folder.cli("export", "--out", home.resolve("old"), "--until", "5d").out())
        .contains("leaves out none");
    folder.cli("prune", "--older-than", "5d");
    assertThat(folder.cli("export", "--out", home.resolve("all")).out())
        .contains("leaves out 3 of the period's runs, 2 of them pruned");
  }

  @Test
  void aRunCutShortStopsTheExportAndFailsThePackThatIncludesIt() throws IOException {
    Files.write(recent.get(1), Files.readAllLines(recent.get(1)).subList(0, 1));
    assertThat(folder.cli("export", "--out", pack).err())
        .contains(recent.get(1).getFileName() + ": the ledger lists it with another last line");
    assertThat(pack).doesNotExist();
    assertThat(folder.cli("export", "--out", pack, "--allow-broken").exit()).isZero();
    assertFails("the ledger lists it with another last line");
  }

  @Test
  void onlyAnErasureGivesARunAnotherHashAndVerifySaysSo() throws IOException {
    String id = RunSource.id(recent.get(1).getFileName().toString());
    List<String> lines = Files.readAllLines(recent.get(1));
    Files.write(recent.get(1), lines.subList(0, 1));
    String hash = Sha256.hex(lines.get(0));
    var ledger = new FileLedger(home.resolve(".deliberate"));
    ledger.add(new LedgerEntry.Sealed(id, hash));
    assertThat(folder.cli("export", "--out", pack).err()).contains("another last line");
    ledger.add(new LedgerEntry.Erased(id, Sha256.hex(lines.get(lines.size() - 1)), hash, "run_1"));
    ledger.release(false);
    folder.cli("export", "--out", pack);
    assertThat(folder.cli("verify", pack).out()).contains("but for an erasure in 1");
  }

  @Test
  void aChangedProofOrCheckpointFailsThoughItsChecksumIsPutRight() throws IOException {
    folder.cli("export", "--out", pack);
    String proofs = "ledger/inclusion.jsonl";
    assertChangeFails(
        proofs, text -> text.replace("\"index\":1,", "\"index\":3,"), "does not lead");
    assertChangeFails(
        proofs, text -> text.replace("\"proof\":[\"", "\"proof\":[\"x"), "line 1 is not");
    assertChangeFails(proofs, text -> "[\n" + text, "line 1 is not");
    assertChangeFails(proofs, text -> text + text, "two proofs");
    assertChangeFails(
        "ledger/checkpoint.txt", text -> text.replace("\n10\n", "\n9\n"), "does not lead");
    assertChangeFails("ledger/checkpoint.txt", text -> "hello", "three lines");
    assertThat(folder.cli("verify", pack).exit()).isZero();
  }

  @Test
  void aPackIsShownToExtendAKeptCheckpointAndNoOther() throws IOException {
    Path first = home.resolve("first");
    folder.cli("export", "--out", first);
    Path kept = first.resolve("ledger/checkpoint.txt");
    folder.record(4, 0);
    folder.cli("export", "--out", pack, "--checkpoint", kept);
    assertThat(folder.cli("verify", pack, "--checkpoint", kept).out())
        .contains("extends the given one");

    List<String> lines = Files.readAllLines(kept);
    lines.set(2, "A".repeat(43) + "=");
    Path forked = Files.write(home.resolve("forked"), lines);
    assertFails("does not extend", "--checkpoint", forked);
    assertThat(folder.cli("export", "--out", home.resolve("no"), "--checkpoint", forked).err())
        .contains("does not extend");
    assertThat(
            folder
                .cli("verify", first, "--checkpoint", pack.resolve("ledger/checkpoint.txt"))
                .exit())
        .isOne();
  }

  @Test
  void aNamedFolderGivesItsStoredCheckpointAndRunsWithNoLedgerGiveNone() {
    Path first = home.resolve("first");
    CliRun.of("export", home.resolve(".deliberate"), "--out", first);
    assertThat(folder.cli("verify", first, "--journal-pubkey", folder.publicKey).out())
        .contains("5 of its 5");
    assertThat(CliRun.of("export", first, "--out", pack).out()).contains("no ledger");
    assertThat(folder.cli("verify", pack).out()).contains("OK", "no checkpoint");
    assertFails("it is missing", "--journal-pubkey", folder.publicKey);
  }

  private void assertChangeFails(String path, UnaryOperator<String> change, String cause)
      throws IOException {
    String text = Files.readString(pack.resolve(path));
    String list = Files.readString(pack.resolve("CHECKSUMS.txt"));
    Files.writeString(pack.resolve(path), change.apply(text));
    Files.writeString(
        pack.resolve("CHECKSUMS.txt"),
        list.replace(Sha256.hex(text), Sha256.hex(change.apply(text))));
    assertFails(cause, "--config", folder.config);
    Files.writeString(pack.resolve(path), text);
    Files.writeString(pack.resolve("CHECKSUMS.txt"), list);
  }

  private void assertFails(String cause) {
    assertFails(cause, "--config", folder.config);
  }

  private void assertFails(String cause, String option, Path file) {
    CliRun verify = CliRun.of("verify", pack, option, file);
    assertThat(verify.out()).contains(cause);
    assertThat(verify.exit()).isOne();
  }
}
