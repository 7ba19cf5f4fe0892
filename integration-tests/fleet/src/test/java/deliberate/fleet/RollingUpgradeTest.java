package deliberate.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.postgres.server.PrivatePostgres;
import host.fleet.Caller;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The released jar and this one on one database. */
@EnabledIfSystemProperty(
    named = "deliberate.released.jar",
    matches = ".+",
    disabledReason = "scripts/soak upgrade builds the released jar")
class RollingUpgradeTest {
  private static final String CONFIG =
      """
      store: {url: "%s", key: shared-by-all-replicas}
      tools: {send: {irreversible: true}, read: {kind: read}}
      policy:
        rules:
          - pack: untrusted-arguments
          - {id: never, tool: send, when: "history.exists(h, h.tool == 'read')", effect: deny}
          - {id: held, tool: pay, effect: require_approval}
          - {id: cap, tool: refund, effect: deny, limit: {max: 200, per: 1h}}
      """;

  @TempDir Path folder;

  private record Release(Jvm jvm, String jar) {
    List<String> call(String... calls) {
      return jvm.run(Caller.class, calls).ok().out().lines().toList();
    }

    String cli(String... args) {
      return Jvm.in(jvm.folder()).agents().startWith(List.of("-jar", jar), args).await().ok().out();
    }
  }

  @ParameterizedTest(name = "the released jar begins: {0}")
  @ValueSource(booleans = {true, false})
  void bothReleasesShareHistoryApprovalsLimitsHaltsAndRuns(boolean oldFirst) throws Exception {
    try (PrivatePostgres server = PrivatePostgres.ofItsOwn()) {
      Release old = release("old", System.getProperty("deliberate.released.jar"), server);
      Release current = release("current", Jvm.JAR.toString(), server);
      assertThat(old.call("look/makes-the-tables")).containsExactly("ran");
      share(oldFirst ? old : current, oldFirst ? current : old);
    }
  }

  @Test
  void onceTheUpgradeIsFinishedTheReleasedJarRunsNothingOnCompressedHistory() throws Exception {
    try (PrivatePostgres server = PrivatePostgres.ofItsOwn()) {
      Release old = release("old", System.getProperty("deliberate.released.jar"), server);
      Release current = release("current", Jvm.JAR.toString(), server);
      try (Jvm.Running forgotten =
          old.jvm().start(Caller.class, "read/a", "pause", "send/b", "send/c", "read/b")) {
        forgotten.awaitOutput("paused");
        current.cli("store", "finish-upgrade");
        assertThat(current.call("send/a", "look/b", "send/b"))
            .containsExactly("never", "ran", "ran");

        forgotten.process().getOutputStream().close();
        // The first rule that needs the history of b cannot read it.
        assertThat(forgotten.await().ok().out().lines())
            .containsExactly("ran", "paused", "untrusted-arguments", "ran", "ran");
      }
      assertThat(current.call("send/b")).as("what it ran is not lost").containsExactly("never");
      assertCannotStart(old);
    }
  }

  @Test
  void theReleasedJarRefusesTablesThatThisOneMade() throws Exception {
    try (PrivatePostgres server = PrivatePostgres.ofItsOwn()) {
      assertThat(release("current", Jvm.JAR.toString(), server).call("look/a"))
          .containsExactly("ran");

      assertCannotStart(release("old", System.getProperty("deliberate.released.jar"), server));
    }
  }

  private static void assertCannotStart(Release old) {
    var refused = old.jvm().run(Caller.class, "look/z");
    assertThat(refused.out()).doesNotContain("ran");
    assertThat(refused.err()).contains("version 2; upgrade Deliberate");
  }

  private static void share(Release first, Release second) {
    assertThat(first.call("read/a", "look/b", "pay/c")).containsExactly("ran", "ran", "held");
    String approval =
        ScriptedModel.parse(second.cli("approvals", "list", "--json")).get("id").asText();
    second.cli("approvals", "approve", approval);
    assertThat(second.call("send/a", "send/b", "read/b", "pay/c"))
        .containsExactly("never", "ran", "ran", "ran");
    assertThat(first.call("send/b", "pay/c")).containsExactly("never", "held");

    String[] refunds = Collections.nCopies(150, "refund/d").toArray(String[]::new);
    try (Jvm.Running one = first.jvm().start(Caller.class, refunds);
        Jvm.Running other = second.jvm().start(Caller.class, refunds)) {
      assertThat(Stream.of(one, other).flatMap(host -> host.await().ok().out().lines()))
          .containsOnly("ran", "cap")
          .filteredOn("ran"::equals)
          .hasSize(200);
    }

    first.cli("halt", "--as", "ops");
    assertThat(second.call("look/e")).doesNotContain("ran");
    int runs = first.jvm().records().files().size() + second.jvm().records().files().size();
    for (Release reader : List.of(first, second)) {
      assertThat(reader.cli("runs", "--json").lines()).hasSize(runs);
      reader.cli("validate");
    }
  }

  private Release release(String name, String jar, PrivatePostgres server) {
    Jvm jvm = Jvm.in(folder.resolve(name)).config(CONFIG.formatted(server.url()));
    return new Release(jvm.agents("-javaagent:" + jar), jar);
  }
}
