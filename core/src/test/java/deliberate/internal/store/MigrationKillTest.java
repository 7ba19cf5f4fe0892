package deliberate.internal.store;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.store.Transaction.Change;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MigrationKillTest {
  private static final int DOCUMENTS = 3_000;
  private static final int KILLS = Boolean.getBoolean("deliberate.soak") ? 60 : 5;

  @TempDir Path dir;

  /** Moves a store of version 1 into segments, as the first sweep does. */
  public static void main(String[] args) {
    new FileStore(Path.of(args[0]), false).sweep(Instant.EPOCH);
  }

  @Test
  void noDocumentIsLostWhereverTheMoveIsKilled() throws Exception {
    Map<String, String> expected = new HashMap<>();
    DocumentFiles versionOne = new DocumentFiles(dir);
    for (int i = 0; i < DOCUMENTS; i++) {
      expected.put("history/c" + i, "events " + i);
      versionOne.write(
          "history/c" + i, new Change("events " + i, null), DocumentRevisions.NONE, false);
    }
    Random random = new Random(Long.getLong("deliberate.soak.seed", 1));
    int cutShort = 0;
    for (int kill = 1; kill <= KILLS; kill++) {
      killWhenFewerThan(DOCUMENTS - DOCUMENTS * kill / (2 * KILLS));
      cutShort += unmoved() > 0 ? 1 : 0;
      try (Store store = new FileStore(dir, false)) {
        expected.forEach((key, value) -> assertThat(store.get(key)).as(key).isEqualTo(value));
        String changed = "history/c" + random.nextInt(DOCUMENTS);
        expected.put(changed, "after kill " + kill);
        store.update(transaction -> transaction.put(changed, expected.get(changed), null));
      }
    }

    Map<String, String> found = new HashMap<>();
    try (Store store = new FileStore(dir, false)) {
      store.forEach("history", (name, value) -> found.put("history/" + name, value));
    }
    assertThat(cutShort).isPositive();
    assertThat(found).isEqualTo(expected);
    assertThat(dir.resolve("history.v1")).doesNotExist();
  }

  private void killWhenFewerThan(int left) throws Exception {
    Process mover =
        new ProcessBuilder(
                System.getProperty("java.home") + "/bin/java",
                "-Xint",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                dir.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    while (mover.isAlive() && unmoved() >= left) {
      Thread.sleep(1);
    }
    mover.destroyForcibly().waitFor();
  }

  private int unmoved() {
    String[] names = dir.resolve("history.v1").toFile().list();
    return names != null ? names.length : dir.resolve("history").toFile().isFile() ? 0 : DOCUMENTS;
  }
}
