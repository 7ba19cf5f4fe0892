package deliberate.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import deliberate.internal.postgres.server.PrivatePostgres;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecisionsOnBothStoresTest {
  private static final String CONFIG =
      """
      policy: {default: deny, rules: [{id: may-pay, tool: pay, effect: allow}]}
      decisions:
        payout: {choices: [pay, hold], execution: {pay: {capability: pay, hitl: true}}}
      """;

  @TempDir Path folder;

  @Test
  void inFilesADecisionOutlivesItsProcessAndRunsOnce() {
    Jvm jvm = Jvm.in(folder).config(CONFIG);
    outlivesAndRunsOnce(jvm, jvm);
  }

  @Test
  void inPostgresADecisionOutlivesItsReplicaAndRunsOnce() throws Exception {
    try (PrivatePostgres server = PrivatePostgres.ofItsOwn()) {
      String config = CONFIG + "store: {url: '" + server.url() + "', key: shared-by-all-replicas}";
      outlivesAndRunsOnce(
          Jvm.in(folder.resolve("one")).config(config),
          Jvm.in(folder.resolve("two")).config(config));
    }
  }

  private static void outlivesAndRunsOnce(Jvm one, Jvm two) {
    List<String> ids = one.run(DecidingHost.class, "decide").ok().out().lines().toList();
    assertThat(ids).hasSize(2).allMatch(id -> id.startsWith("dec_"));

    // The command line has no capability, so it leaves the effect to the application.
    assertThat(
            two.cli("decision", "resume", ids.get(0), "--action", "approve", "--tenant", "acme")
                .ok()
                .out())
        .contains("WAITING_FOR_HUMAN", "it is approved");
    try (Jvm.Running first = one.start(DecidingHost.class, "race", ids.get(0));
        Jvm.Running second = two.start(DecidingHost.class, "race", ids.get(0))) {
      assertThat(
              (first.await().ok().out() + second.await().ok().out())
                  .lines()
                  .filter(line -> !line.equals("refused")))
          .containsExactlyInAnyOrder("EFFECT race", "COMPLETED");
    }

    Jvm.Result crashed = two.run(DecidingHost.class, "approve", ids.get(1));
    assertThat(crashed.exit()).isEqualTo(9);
    assertThat(crashed.out().lines()).containsExactly("EFFECT crash");
    assertThat(one.run(DecidingHost.class, "look", ids.get(0), ids.get(1)).ok().out().lines())
        .containsExactly("COMPLETED success refused", "COMPLETED unknown refused");
  }
}
