package deliberate.internal.cli.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.CallRefusedException;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.cli.CliRun;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.notice.Notices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishCommandTest {
  private static final String SHOP =
      "labels: {service: shop}\njournal: {sync: never}\npolicy: {source: store}\n";

  @TempDir Path home;

  @BeforeEach
  void configure() throws IOException {
    Files.writeString(home.resolve("deliberate.yaml"), SHOP);
  }

  @Test
  void aFileThatCouldMeanSomethingElseInAnotherProcessIsNotPublished() throws IOException {
    Map<String, String> faults =
        Map.of(
            "policy:\n  rules: [{efect: deny}]",
            "next.yaml:2: unknown key",
            "policy: {rules: [{id: a, limit: {max: '${MAX:-3}', per: 1h}}]}",
            "cannot hold a ${VAR}",
            "include: a.yaml",
            "cannot include files",
            "policy: {rules: [{pack: destructive-infra, files: a.txt}]}",
            "cannot name files",
            "mode: observe\n" + denying("a"),
            "only policy, tools and results",
            "policy: {pubkey: a.pub, rules: []}",
            "unknown key \"pubkey\"",
            "",
            "the file is empty",
            "policy:\n  rules:\n",
            "write rules: []");
    for (Map.Entry<String, String> fault : faults.entrySet()) {
      CliRun run = publish(fault.getKey());
      assertThat(run.err()).contains(fault.getValue());
      assertThat(run.exit()).isEqualTo(2);
    }
    assertThat(publish(denying("a"), "--dry-run").exit()).isZero();
    assertThat(policy("history").out()).startsWith("No policy has been published");
  }

  @Test
  void publishingShowsWhatWouldChangeForThatServiceAndHistorySumsUpAShadow() throws IOException {
    publish("policy: {rules: []}");
    assertThat(call(SHOP)).isNull();
    assertThat(call(SHOP.replace("shop", "bank"))).isNull();

    assertThat(
            publish("\uFEFF" + denying("no-pay") + "\r\n", "--service", "shop", "--shadow").out())
        .contains(
            "Against version 1: added no-pay",
            "pay  allow -> deny by no-pay",
            "1 of 1 recorded call would")
        .contains("Published version 2 for shop, as a shadow");
    assertThat(call(SHOP)).isNull();
    assertThat(policy("history").out())
        .contains("running", "differs on 1 of 1 call", "1  allow -> deny by no-pay");
    assertThat(cli("replay", "last").out()).contains("Shadow version 2 says deny by rule no-pay");
    assertThat(policy("history", 2).out()).isEqualToIgnoringNewLines(denying("no-pay"));

    assertThat(policy("rollback", "--service", "shop", "--shadow").out())
        .contains("ends version 2");
    assertThat(policy("history").out()).doesNotContain("running");
    assertThat(cli("validate").exit()).isZero();
  }

  @Test
  void eachRollbackPublishesAnewAndGoesFurtherBack() throws IOException {
    for (String id : List.of("a", "b", "c")) {
      publish(denying(id));
    }
    publish(denying("own"), "--service", "shop");
    assertThat(policy("rollback").err()).contains("does not reach", "shop");
    assertThat(call(SHOP)).isEqualTo("own");
    assertThat(policy("rollback", "--service", "shop").out()).contains("version 6", "follows");
    assertThat(call(SHOP)).isEqualTo("b");
    policy("rollback");
    assertThat(call(SHOP)).isEqualTo("a");
    assertThat(policy("rollback").exit()).isEqualTo(1);
    assertThat(policy("rollback", "--to", 4).exit()).isEqualTo(2);
    policy("rollback", "--to", 3, "--as", "ann", "--reason", "it was right");
    assertThat(policy("history").out())
        .endsWith("by ann, restores version 3, in force: it was right\n");
    assertThat(
            CliRun.withInput(
                    "{\"tool\":\"pay\"}",
                    "policy",
                    "eval",
                    "--config",
                    home.resolve("deliberate.yaml"))
                .out())
        .contains("\"c\"");
  }

  @Test
  void aRollbackSignsOnlyTextThatTheKeySignedBefore() throws IOException {
    cli("keygen", "--out", home.resolve("team"));
    Path key = home.resolve("team.key");
    String trusting = SHOP.replace("store}", "store, pubkey: team.pub}");
    publish(denying("a"), "--sign", key);
    assertThat(publish(denying("planted")).err()).contains("will not take it");
    Files.writeString(home.resolve("deliberate.yaml"), trusting);
    assertThat(policy("history").out().lines().filter(line -> line.contains("in force")))
        .singleElement()
        .asString()
        .startsWith("1 ");
    publish(denying("c"), "--sign", key);
    assertThat(call(trusting)).isEqualTo("c");

    assertThat(policy("rollback", "--to", 2, "--sign", key).exit()).isEqualTo(1);
    assertThat(policy("rollback", "--sign", key).out()).contains("text of version 1");
    assertThat(call(trusting)).isEqualTo("a");
  }

  @Test
  void rulesBesideSourceStoreAreAnErrorAndNeverIgnored() {
    assertThatThrownBy(() -> call(SHOP + "results: [{mask: [card]}]"))
        .hasMessageContaining(":4: \"results\" would not be used");
    assertThatThrownBy(() -> call("policy: {pubkey: a.pub}"))
        .hasMessageContaining("add source: store");
  }

  /** Starts a process, and gives the rule that stops its call. */
  private String call(String yaml) {
    try (Engine engine =
        new Engine(ConfigLoader.parse(yaml, home), Clock.systemUTC(), new Notices(line -> {}))) {
      engine.joinStore();
      try (Run run = engine.api(getClass()).startRun("task")) {
        return run.call(ToolCall.of("pay", "{}"), () -> null);
      } catch (CallRefusedException e) {
        return e.refusal().rule();
      }
    }
  }

  private static String denying(String id) {
    return "policy: {rules: [{id: " + id + ", tool: pay, effect: deny}]}";
  }

  private CliRun publish(String yaml, Object... options) throws IOException {
    Path file = Files.writeString(home.resolve("next.yaml"), yaml);
    return policy(Stream.concat(Stream.of("publish", file), Stream.of(options)).toArray());
  }

  private CliRun policy(Object... words) {
    return cli(Stream.concat(Stream.of("policy"), Stream.of(words)).toArray());
  }

  private CliRun cli(Object... words) {
    return CliRun.of(
        Stream.concat(Stream.of("--config", home.resolve("deliberate.yaml")), Stream.of(words))
            .toArray());
  }
}
