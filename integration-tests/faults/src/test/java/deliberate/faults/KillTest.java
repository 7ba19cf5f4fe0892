package deliberate.faults;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import host.faults.BusyHost;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

class KillTest {
  private static final int KILLS = Integer.getInteger("deliberate.soak.kills", 8);
  private static final int KILLS_A_FOLDER = 25;
  private static final String ENDLESS = Integer.toString(Integer.MAX_VALUE);

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  Path home;

  /** Each process recovers what the one before left, and some are killed as they start. */
  @Test
  void afterRandomKillsEveryEffectHasOneForkAndEveryFileValidates() throws Exception {
    long seed = Long.getLong("deliberate.soak.seed", 1);
    Random random = new Random(seed);
    Site.Audit total = new Site.Audit(0, 0, 0);
    int atStart = 0;
    int wanted = KILLS;
    for (int kills = 0; kills < wanted; ) {
      Jvm site = Site.in(home.resolve("from-" + kills));
      for (int end = Math.min(wanted, kills + KILLS_A_FOLDER); kills < end; kills++) {
        Duration startUp = killAtWork(site, "p" + kills, kills % 8 == 3, random);
        if (kills % 8 == 5) {
          Jvm.Running starting = site.start(BusyHost.class, "s" + kills, ENDLESS, "false");
          kill(starting, (long) (startUp.toMillis() * (0.4 + 0.6 * random.nextDouble())));
          atStart++;
        }
      }
      // What a crash leaves raises no alarm, even before recovery.
      site.cli("audit").ok();
      site.cli("recover").ok();
      everySealIsInTheLedger(site);
      total = total.plus(Site.audit(site));
      System.out.printf(
          "seed %d: %d kills at work, %d at start: %s%n", seed, kills, atStart, total);
      if (kills == KILLS && total.unknown() == 0) {
        // By chance, a few kills can all fall between calls.
        wanted += KILLS_A_FOLDER;
      }
    }
    assertThat(total.unknown()).as("calls that a kill cut short").isPositive();
  }

  @Test
  void processesOnOneFolderRecoverTheDeadAndLeaveTheLivingAlone() throws Exception {
    Jvm site = Site.in(home);
    int processes = KILLS > KILLS_A_FOLDER ? 16 : 4;
    List<Jvm.Running> living = new ArrayList<>();
    try {
      for (int i = 0; i < processes; i++) {
        living.add(site.start(BusyHost.class, "living" + i, "10", "true"));
        if (i % 2 == 0) {
          killAtWork(site, "dead" + i, false, new Random(i));
        }
      }
      site.cli("recover").ok();
      living.forEach(process -> process.await().ok());
    } finally {
      living.forEach(Jvm.Running::close);
    }

    Site.audit(site);
    everySealIsInTheLedger(site);
    assertThat(Site.effects(site))
        .filteredOn(id -> id.startsWith("living"))
        .hasSize(processes * 60);
    assertThat(Site.effects(site))
        .filteredOn(id -> id.startsWith("refund"))
        .hasSize(processes * 10);
    assertThat(site.records().forks())
        .filteredOn(fork -> fork.at("/chosen/arguments/id").asText().startsWith("living"))
        .allMatch(fork -> fork.path("outcome_status").asText().equals("success"));
  }

  private static void everySealIsInTheLedger(Jvm site) {
    assertThat(site.cli("audit").ok().out())
        .contains("no problem in " + site.records().files().size() + " runs")
        .doesNotContain("note ", "Not sealed");
  }

  /** Returns how long the process took to get to work. */
  private static Duration killAtWork(Jvm site, String name, boolean approvals, Random random)
      throws InterruptedException {
    Instant began = Instant.now();
    try (Jvm.Running busy = site.start(BusyHost.class, name, ENDLESS, "" + approvals)) {
      busy.awaitOutput(approvals ? "resumed" : "working");
      Duration startUp = Duration.between(began, Instant.now());
      kill(busy, random.nextInt(60));
      return startUp;
    }
  }

  private static void kill(Jvm.Running victim, long afterMillis) throws InterruptedException {
    try (victim) {
      Thread.sleep(afterMillis);
    }
    Jvm.Result result = victim.await();
    assertThat(result.exit()).as("ended by SIGKILL: %s", result.err()).isEqualTo(128 + 9);
  }
}
