package deliberate.internal.cli.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import deliberate.api.CallRefusedException;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.cli.CliRun;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.mask.MaskedValue;
import deliberate.internal.masked.MaskOwner;
import deliberate.internal.notice.Notices;
import deliberate.internal.postgres.server.PrivatePostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"files", "postgres"})
class RekeyCommandTest {
  private static final String RULES =
      """
      journal: {sync: never}
      policy:
        rules:
          - {id: once, tool: pay, limit: {max: 1, per: 1d}, effect: deny}
          - {id: after-look, tool: send, when: size(history) > 0, effect: deny}
          - {id: big, tool: refund, effect: require_approval}
      """;
  private static final MaskOwner ANN = new MaskOwner(null, "ann", "chat", null, false);

  @Parameter String store;
  @TempDir Path home;
  private String url = "";

  @BeforeEach
  void makeDatabase() {
    url = store.equals("files") ? "" : "url: '" + PrivatePostgres.shared().freshUrl() + "', ";
  }

  @Test
  void aRunningProcessGoesOnAndApprovalsTotalsAndHistoryOutlastBothSteps() throws Exception {
    String approval;
    String placeholder;
    try (Engine running = engine("old")) {
      assertThat(call(running, "pay")).isEqualTo("ran");
      approval = call(running, "refund");
      placeholder = running.store().masked().placeholder(ANN, "email", "a@b.example");
      var value = new MaskedValue("email", "a@b.example", Set.of());
      running.store().masked().keep(ANN, Map.of(placeholder, value));
      running.api(getClass()).documents("tenants with decisions").putIfAbsent("shop", "");

      assertThat(rekey("old", "\uFEFFnew\r\n", "--new-key", "-").out()).contains("now under");
      assertThat(rekey("new", "old", "--old-key", "-").out()).contains("already");
      assertThat(call(running, "look")).isEqualTo("ran");
      assertThat(call(running, "refund")).isEqualTo(approval);
      try (Engine late = engine("old")) {
        assertThatThrownBy(late::joinStore).hasMessageContaining("store.key is not the key");
      }

      try (Engine restarted = engine("new")) {
        assertThat(call(restarted, "pay")).isEqualTo("once");
        // As a command that was killed after its first transaction leaves the store.
        restarted.store().keyChange().renewSealing("new");
        assertThat(rekey("new", "", "--finish").out()).contains("encrypted afresh: 4.");
        assertThat(restarted.store().masked().find(ANN, placeholder)).isEqualTo(value);
      }
      assertThatThrownBy(() -> running.store().masked().find(ANN, placeholder))
          .hasMessageContaining("restart this process with the new key");
      assertThatThrownBy(() -> running.api(getClass()).documents("any").putIfAbsent("a", "b"))
          .hasMessageContaining("restart this process with the new key");
    }
    assertThat(CliRun.of("--config", config("new"), "approvals", "approve", approval).exit())
        .isZero();
    try (Engine engine = engine("new")) {
      assertThat(engine.store().reseal(List.of("tenants with decisions"))).isZero();
      assertThat(call(engine, "send")).isEqualTo("after-look");
      assertThat(call(engine, "pay")).isEqualTo("once");
      assertThat(call(engine, "refund")).isEqualTo("ran");
    }
  }

  @Test
  void aWrongOrMissingKeyChangesNothing() throws IOException {
    assertThat(rekey("old", "new", "--new-key", "-").err()).contains("has no key yet");
    try (Engine engine = engine("old")) {
      call(engine, "refund");
    }
    assertThat(rekey("wrong", "new", "--new-key", "-").err()).contains("neither of these keys");
    assertThat(rekey("old", " \n", "--new-key", "-").err()).contains("must hold a key");
    assertThat(rekey("old", "").err()).contains("--new-key FILE");
    assertThat(rekey("old", "", "--finish").err()).contains("has not been changed");
    try (Engine engine = engine("old")) {
      assertThat(call(engine, "refund")).startsWith("apr_");
    }
  }

  @Test
  void aGeneratedKeyGivesWayToTheConfiguredOneAndLeavesTheFolder() throws IOException {
    assumeTrue(store.equals("files"), "a fleet has no generated key");
    String approval;
    Path keyless = Files.writeString(home.resolve("keyless.yaml"), RULES + "dir: data\n");
    try (Engine engine = engine(keyless)) {
      approval = call(engine, "refund");
    }
    assertThat(home.resolve("data/store/key/generated.doc")).exists();
    assertThat(rekey("new", "").exit()).isZero();
    assertThat(home.resolve("data/store/key/generated.doc")).doesNotExist();
    try (Engine engine = engine("new")) {
      assertThat(call(engine, "refund")).isEqualTo(approval);
    }
  }

  /** Returns "ran", the id of the call's approval, or the rule that denied it. */
  private String call(Engine engine, String tool) {
    try (Run run = engine.api(getClass()).startRun("help")) {
      return run.conversation("chat").call(ToolCall.of(tool, Map.of()), () -> "ran");
    } catch (CallRefusedException refused) {
      String approval = refused.refusal().approvalId();
      return approval == null ? refused.refusal().rule() : approval;
    }
  }

  private CliRun rekey(String configuredKey, String stdin, Object... args) throws IOException {
    Stream<Object> command = Stream.of("--config", config(configuredKey), "store", "rekey");
    return CliRun.withInput(stdin, Stream.concat(command, Stream.of(args)).toArray());
  }

  private Engine engine(String key) throws IOException {
    return engine(config(key));
  }

  private static Engine engine(Path config) {
    return new Engine(ConfigLoader.load(config), Clock.systemUTC(), new Notices(line -> {}));
  }

  private Path config(String key) throws IOException {
    String text = RULES + "dir: data\nstore: {" + url + "key: " + key + "}\n";
    return Files.writeString(home.resolve(key + ".yaml"), text);
  }
}
