package deliberate.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import deliberate.internal.harness.Jvm;
import deliberate.internal.postgres.server.PrivatePostgres;
import host.fleet.EndlessRuns;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LedgerKillTest {
  private static final int KILLS = Integer.getInteger("deliberate.soak.kills", 0) / 10;
  private static final String CONFIG =
      """
      store: {url: "%s", key: shared-by-all-replicas}
      journal: {signing_key: ../signer.key}
      tools: {wire: {irreversible: true}}
      """;

  @TempDir Path folder;

  @Test
  void replicasThatAreKilledWhileTheyShipRaiseNoAlarm() throws Exception {
    assumeTrue(KILLS > 0, "it is part of scripts/soak kills");
    try (PrivatePostgres server = PrivatePostgres.ofItsOwn()) {
      Jvm.in(folder).cli("keygen", "--out", "signer").ok();
      Jvm first = Jvm.in(folder.resolve("first")).config(CONFIG.formatted(server.url()));
      Jvm second = Jvm.in(folder.resolve("second")).config(CONFIG.formatted(server.url()));
      Random random = new Random(Long.getLong("deliberate.soak.seed", 1));
      for (int kills = 0; kills < KILLS; kills += 2) {
        try (Jvm.Running one = first.start(EndlessRuns.class);
            Jvm.Running other = second.start(EndlessRuns.class)) {
          one.awaitOutput("working");
          other.awaitOutput("working");
          Thread.sleep(random.nextInt(1_000));
        }
      }
      first.cli("audit", "--pubkey", "../signer.pub").ok();
      first.cli("recover").ok();
      second.cli("recover").ok();

      int runs = first.records().files().size() + second.records().files().size();
      String audit = first.cli("audit", "--pubkey", "../signer.pub").ok().out();
      System.out.printf("%d kills: %s", KILLS, audit);
      assertThat(audit)
          .contains("no problem in " + runs + " runs")
          .doesNotContain("note ", "Not sealed", "A signed checkpoint covers");
    }
  }
}
