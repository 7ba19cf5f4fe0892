package deliberate.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Outcome;
import deliberate.internal.journal.format.Sha256;
import deliberate.internal.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackTest {
  @TempDir Path home;
  private SampleRuns runs;
  private Path pack;
  private String run;

  @BeforeEach
  void export() throws IOException {
    runs = SampleRuns.in(home);
    pack = home.resolve("pack");
    run = "runs/" + runs.stopped().getFileName();
    signed().writeTo(pack);
  }

  @Test
  void aPackHoldsExactRunsTheirPolicyAndASummary() throws Exception {
    PackCheck check = Evidence.verify(pack, runs.publicKey());
    assertThat(check.problems()).isEmpty();
    assertThat(check.keyId()).isEqualTo("ci");
    assertThat(pack.resolve(run)).hasSameBinaryContentAs(runs.stopped());
    assertThat(pack.resolve("policies")).isDirectoryContaining("glob:**.json");
    assertThat(
            Json.asObject(
                Json.parseObject(Files.readString(pack.resolve("manifest.json"))).get("summary")))
        .containsEntry("runs", 2L)
        .containsEntry("forks", 3L)
        .containsEntry("blocked", 1L);
    assertThat(pack.resolve("replay/index.html"))
        .content(UTF_8)
        .contains("no-drop")
        .doesNotContain("<script");
  }

  @Test
  void theSameKeyClockAndRunsGiveTheSameBytes() throws IOException {
    signed().writeTo(home.resolve("again"));
    // The list hashes every other file.
    for (String name : List.of("CHECKSUMS.txt", "signature.json")) {
      assertThat(home.resolve("again").resolve(name)).hasSameBinaryContentAs(pack.resolve(name));
    }
  }

  @Test
  void theReadmesCommandsPassAndEachFindsItsKindOfChange() throws Exception {
    assertThat(readmeCommands()).containsExactly(true, true, true, true);
    Files.writeString(pack.resolve(run), " ", StandardOpenOption.APPEND);
    assertThat(readmeCommands()).containsExactly(false, true, true, true);
    relist(run);
    assertThat(readmeCommands()).containsExactly(true, true, true, false);
    Files.writeString(pack.resolve("runs/extra.jsonl"), "");
    assertThat(readmeCommands()).containsExactly(true, false, true, false);
  }

  @Test
  void aPackSignedLaterIsTheOneThatASignedExportGives() throws IOException {
    Path later = home.resolve("later");
    Evidence.export(runs.dir()).clock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC)).writeTo(later);

    Evidence.sign(later, runs.privateKey(), "ci");

    assertThat(Evidence.verify(later, runs.publicKey()).problems()).isEmpty();
    assertThat(later.resolve("signature.json"))
        .hasSameBinaryContentAs(pack.resolve("signature.json"));
    assertThat(home).isDirectoryNotContaining("glob:**/.unfinished*");
  }

  @Test
  void aPackThatIsSignedOrWasChangedIsNotSigned() throws IOException {
    assertThatThrownBy(() -> Evidence.sign(pack, runs.privateKey(), null))
        .hasMessageContaining("signed already");

    Path changed = home.resolve("changed");
    Evidence.export(runs.dir()).writeTo(changed);
    Files.delete(changed.resolve(run));

    assertThatThrownBy(() -> Evidence.sign(changed, runs.privateKey(), null))
        .hasMessageContaining(run + ": it is missing");
    assertThat(changed.resolve("signature.json")).doesNotExist();
  }

  @Test
  void aChangedMissingOrAddedFileIsNamed() throws IOException {
    Files.writeString(pack.resolve("README.txt"), "hello");
    Files.delete(pack.resolve(run));
    Files.writeString(pack.resolve("replay/.extra"), "");
    assertThat(problems())
        .contains(
            "README.txt, message=it was changed",
            run + ", message=it is missing",
            ".extra, message=it was added");
  }

  @Test
  void aStrippedSignatureOrAnotherKeyFails() throws IOException {
    Evidence.generateKeys(home.resolve("other"));
    assertThat(problems(home.resolve("other.pub"))).contains("another key");
    Files.delete(pack.resolve("signature.json"));
    assertThat(problems()).contains("stripped");
  }

  @Test
  void anUnsignedPackPassesUnlessAKeyIsAskedFor() throws Exception {
    pack = home.resolve("unsigned");
    Evidence.export(runs.dir()).writeTo(pack);
    assertThat(Evidence.verify(pack).problems()).isEmpty();
    assertThat(readmeCommands()).containsExactly(true, true);
    assertThat(problems(runs.publicKey())).contains("signature.json");
  }

  @Test
  void aPathOrLinkThatLeavesThePackFails() throws IOException {
    String hash = Sha256.hex(Files.readAllBytes(runs.publicKey()));
    Files.writeString(
        pack.resolve("CHECKSUMS.txt"), hash + "  ../signer.pub\n", StandardOpenOption.APPEND);
    Files.delete(pack.resolve(run));
    Files.createSymbolicLink(pack.resolve(run), runs.stopped());
    assertThat(problems())
        .contains("../signer.pub, message=this listed path leaves", run + ", message=it is a link");
  }

  @Test
  void aBrokenChainIsNeverSignedQuietly() throws IOException {
    Files.writeString(
        runs.stopped(), Files.readString(runs.stopped()).replace("Look first", "Look later"));
    pack = home.resolve("second");
    assertThatThrownBy(() -> signed().writeTo(pack))
        .hasMessageContainingAll(":2: broken chain", "--allow-broken");
    assertThat(home).isDirectoryNotContaining("glob:**/{second,.unfinished*}");
    assertThat(signed().allowBroken().writeTo(pack))
        .singleElement()
        .asString()
        .contains("broken chain");
    assertThat(problems()).contains(run, "broken chain");
  }

  @Test
  void aFilterPicksWholeRunsAndAForeignFileHidesNone() throws IOException {
    Files.writeString(runs.stopped().resolveSibling("notes.jsonl"), "{\"hello\":1}\n");
    Path blocked = home.resolve("blocked");
    assertThat(signed().status(Outcome.Status.BLOCKED).writeTo(blocked))
        .singleElement()
        .asString()
        .contains("notes.jsonl");
    assertThat(Evidence.verify(blocked).runs()).isEqualTo(1);
    assertThat(blocked.resolve(run)).hasSameBinaryContentAs(runs.stopped());
    assertThatThrownBy(() -> signed().until(Instant.EPOCH).writeTo(home.resolve("none")))
        .hasMessageContaining("no run");
  }

  @Test
  void aLongListOfRunsGoesOverSeveralPagesAndNoRunTakesTheNameOfOne() throws IOException {
    for (int i = 0; i < 2_000; i++) {
      Files.copy(runs.quiet(), runs.quiet().resolveSibling("index-" + i + ".jsonl"));
    }
    Path large = home.resolve("large");
    signed().writeTo(large);

    assertThat(Evidence.verify(large, runs.publicKey()).problems()).isEmpty();
    assertThat(large.resolve("replay/index.html"))
        .content(UTF_8)
        .contains("\"index-2.html\"", "index-2.jsonl.html")
        .doesNotContain("no-drop</span>");
    assertThat(large.resolve("replay/index-2.html"))
        .content(UTF_8)
        .contains("Older runs", "no-drop</span>")
        .doesNotContain("Newer runs");
  }

  private PackExport signed() {
    return Evidence.export(runs.dir())
        .sign(runs.privateKey(), "ci")
        .clock(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC));
  }

  private String problems(Path... keys) throws IOException {
    return Evidence.verify(pack, keys).problems().toString();
  }

  private void relist(String path) throws IOException {
    Path list = pack.resolve("CHECKSUMS.txt");
    String hash = Sha256.hex(Files.readAllBytes(pack.resolve(path)));
    Files.writeString(list, Files.readString(list).replaceAll("\\w+(?=  " + path + ")", hash));
  }

  /** Whether each command in the README succeeds. */
  private List<Boolean> readmeCommands() throws Exception {
    List<Boolean> passed = new ArrayList<>();
    for (String line : Files.readAllLines(pack.resolve("README.txt"))) {
      if (line.startsWith("  $ ")) {
        var shell = new ProcessBuilder("sh", "-c", line.substring(4)).directory(pack.toFile());
        passed.add(shell.start().waitFor() == 0);
      }
    }
    return passed;
  }
}
