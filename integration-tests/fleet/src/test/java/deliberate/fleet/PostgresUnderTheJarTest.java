package deliberate.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.ScriptedModel;
import deliberate.internal.postgres.server.PrivatePostgres;
import host.fleet.Replica;
import host.fleet.Survivor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresUnderTheJarTest {
  private static final String CONFIG =
      """
      store: {url: "%s", key: "${KEY:-shared-by-all-replicas}"}
      tools: {refund: {irreversible: true}}
      policy: {rules: [{id: big, tool: refund, effect: require_approval}]}
      """;

  @TempDir Path folder;

  @Test
  void replicasAndTheCommandLineShareEverythingThroughPostgresAlone() throws Exception {
    try (PrivatePostgres server = PrivatePostgres.ofItsOwn()) {
      share(CONFIG.formatted(server.url()));
      haltAHostThatRanOutOfMemory(CONFIG.formatted(server.url()));
    }
  }

  @Test
  void theFileStoreOnKubernetesIsWarnedOf() {
    Jvm pod = Jvm.in(folder).environment("KUBERNETES_SERVICE_HOST", "set");
    assertThat(pod.run(Replica.class).ok().err()).contains("per pod", "store.url");
  }

  private void share(String config) throws Exception {
    Jvm first = Jvm.in(folder.resolve("first")).config(config);
    Jvm second = Jvm.in(folder.resolve("second")).config(config);
    Jvm operator = Jvm.in(folder.resolve("operator")).config(config);

    Jvm.Result held = first.run(Replica.class).ok();
    assertThat(held.out()).contains("is pending", "drivers: 0");
    assertThat(held.err().lines()).as("only the line that says what is in force").hasSize(1);
    String listed = operator.cli("approvals", "list", "--json").ok().out();
    operator.cli("approvals", "approve", ScriptedModel.parse(listed).get("id").asText()).ok();
    assertThat(second.run(Replica.class).ok().out()).startsWith("paid");

    assertThat(operator.cli("runs", "--json").ok().out().lines()).hasSize(3);
    operator.cli("validate").ok();
    assertThat(operator.cli("replay", "last").ok().out()).contains("refund");
    operator.cli("export", "--out", "pack").ok();
    operator.cli("verify", "pack").ok();
    Path written = second.records().files().get(0);
    assertThat(operator.folder().resolve("pack/runs").resolve(written.getFileName()))
        .hasBinaryContent(Files.readAllBytes(written));
    operator.cli("recover").ok();
    String readOnly =
        config.replace("user=test", "user=test&options=-cdefault_transaction_read_only=on");
    Jvm reader = Jvm.in(folder.resolve("reader")).config(readOnly);
    Jvm.Result counted = reader.cli("prune", "--conversation", "chat-1", "--dry-run").ok();
    assertThat(counted.err()).contains("reading every history", "read-only");
    Jvm.Result pruned = operator.cli("prune", "--conversation", "chat-1").ok();
    assertThat(pruned.err()).doesNotContain("reading every history");
    assertThat(List.of(counted.out(), pruned.out())).allMatch(out -> out.contains("3 runs"));
    assertThat(operator.cli("runs", "--json").ok().out().lines()).as("the prune's own").hasSize(1);

    Jvm.Result wrongKey = first.environment("KEY", "not-the-key-of-this-store").run(Replica.class);
    assertThat(wrongKey.exit()).isEqualTo(2);
    assertThat(wrongKey.err()).contains("store.key").doesNotContain("Exception");
    assertThat(wrongKey.out()).isEmpty();
  }

  private void haltAHostThatRanOutOfMemory(String config) throws Exception {
    Jvm operator = Jvm.in(folder.resolve("operator")).config(config);
    Jvm survivor = Jvm.in(folder.resolve("survivor")).config(config).options("-Xmx64m");
    try (Jvm.Running host = survivor.start(Survivor.class)) {
      awaitShipped(operator, host, "before");
      Files.createFile(survivor.folder().resolve("shipped"));
      assertThat(host.awaitOutput("survived"))
          .doesNotContain("Exception in thread", "UncaughtExceptionHandler");
      awaitShipped(operator, host, "after");
      operator.cli("halt", "--as", "ops").ok();
      assertThat(host.await().ok().out()).contains("halted by ops");
    }
  }

  /**
   * A full heap can keep a socket from closing, and the server then takes 20 s to free its locks.
   */
  private static void awaitShipped(Jvm operator, Jvm.Running host, String task) throws IOException {
    for (int tries = 0;
        !operator.cli("runs", "--json").ok().out().contains('"' + task + '"');
        tries++) {
      assertThat(tries)
          .as("looks for the run; the host said: %s", Files.readString(host.err()))
          .isLessThan(60);
    }
  }
}
