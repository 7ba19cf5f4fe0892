package deliberate.internal.cli.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(
    named = "deliberate.soak",
    matches = "true",
    disabledReason = "it needs Go; run scripts/soak proofs")
class SumdbSoakTest {
  /** A run has two entries, so these reach trees at, just over and far from powers of two. */
  private static final int[] TOTAL_RUNS = {1, 2, 3, 4, 5, 7, 8, 9, 16, 17, 31, 64, 65, 200, 333};

  @TempDir Path home;

  @Test
  void goVerifiesEveryCheckpointAndProofAndNoChangedOne() throws IOException {
    RecordedFolder folder = new RecordedFolder(home, "", "");
    List<String> command = new ArrayList<>(List.of("go", "run", ".", folder.publicKey.toString()));
    Path pack = null;
    int runs = 0;
    int proofs = 0;
    for (int total : TOTAL_RUNS) {
      folder.record(total - runs, 0);
      runs = total;
      proofs += total;
      List<Object> export =
          new ArrayList<>(List.of("export", "--out", home.resolve("pack" + total)));
      if (pack != null) {
        export.addAll(List.of("--checkpoint", pack.resolve("ledger/checkpoint.txt")));
      }
      assertThat(folder.cli(export.toArray()).exit()).isZero();
      pack = home.resolve("pack" + total);
      command.add(pack.toString());
    }

    assertThat(run(command))
        .contains(
            "verified %d checkpoints, %d inclusion proofs, %d consistency proofs"
                .formatted(TOTAL_RUNS.length, proofs, TOTAL_RUNS.length - 1));

    String wrong = "$1" + "A".repeat(43) + "=";
    for (String name : List.of("checkpoint.txt", "inclusion.jsonl", "consistency.json")) {
      Path file = pack.resolve("ledger").resolve(name);
      String text = Files.readString(file);
      Files.writeString(file, text.replaceFirst("([\"\n])[A-Za-z0-9+/]{43}=", wrong));
      assertThat(run(command)).containsPattern("invalid (signature|transparency proof)");
      Files.writeString(file, text);
    }
  }

  private static String run(List<String> command) throws IOException {
    Path program = Path.of(System.getProperty("deliberate.root"), "integration-tests/sumdb");
    Process go =
        new ProcessBuilder(command).directory(program.toFile()).redirectErrorStream(true).start();
    return new String(go.getInputStream().readAllBytes(), UTF_8);
  }
}
