package deliberate.internal.cli.store;

import static deliberate.internal.postgres.server.PrivatePostgres.sql;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.CallRefusedException;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.cli.CliRun;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.engine.Engine;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.notice.Notices;
import deliberate.internal.postgres.server.PrivatePostgres;
import deliberate.internal.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FinishUpgradeCommandTest {
  private static final String CONFIG =
      """
      dir: data
      journal: {sync: never}
      store: {url: '%s', key: shared}
      policy:
        rules:
          - {id: two, tool: send, effect: deny, when: "history.filter(c, size(c.args.text) == 50000).size() == 2"}
      """;

  @TempDir Path home;
  private final String url = PrivatePostgres.shared().freshUrl();

  @Test
  void historyIsCompressedOnlyAfterwardsAndOneConversationMayHoldBothForms() throws Exception {
    Path config = config(CONFIG.formatted(url));
    makeTablesOfTheFirstRelease();
    assertThat(send(config)).isEqualTo("ran");
    long plain = historyChars();
    assertThat(plain).isGreaterThan(50_000);

    assertThat(finishUpgrade(config).out()).contains("jdbc:postgresql://127.0.0.1", "is finished");
    assertThat(CliRun.of("--config", config, "store", "finish-upgrade", "--json").out())
        .isEqualToIgnoringWhitespace("{\"changed\":false}");
    assertThat(send(config)).isEqualTo("ran");

    assertThat(historyChars() - plain).isBetween(1L, 5_000L);
    assertThat(send(config)).isEqualTo("two");
  }

  @Test
  void aConfigWithNoDatabaseIsRefused() throws IOException {
    CliRun run = finishUpgrade(config("dir: data"));

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("store.url");
  }

  @Test
  void theDatabaseOfAnotherFleetOrOfNoneIsRefusedAndStaysOpen() throws Exception {
    makeTablesOfTheFirstRelease();
    Path config = config(CONFIG.formatted(url));
    assertThat(finishUpgrade(config).err()).contains("no replica has used");
    assertThat(send(config)).isEqualTo("ran");

    for (String key : List.of(", key: another", "")) {
      CliRun run = finishUpgrade(config(CONFIG.formatted(url).replace(", key: shared", key)));
      assertThat(run.exit()).isNotZero();
      assertThat(run.err()).contains("store.key");
    }
    assertThat(sql(url, "SELECT max(version) FROM deliberate_schema_history")).isEqualTo("1");
  }

  @Test
  void aUserWhoMayOnlyReadIsToldSo() throws Exception {
    makeTablesOfTheFirstRelease();
    assertThat(send(config(CONFIG.formatted(url)))).isEqualTo("ran");
    sql(url, "CREATE ROLE upgrade_reader LOGIN IN ROLE pg_read_all_data");

    Path config = config(CONFIG.formatted(url.replace("user=test", "user=upgrade_reader")));

    assertThat(finishUpgrade(config).err())
        .contains("permission denied", "give the user in store.url that right");
  }

  private void makeTablesOfTheFirstRelease() throws SQLException {
    try (Store store = FleetStore.open(url)) {
      store.get("a/b");
    }
    sql(url, "UPDATE deliberate_schema_history SET version = '1'");
  }

  private long historyChars() throws SQLException {
    return Long.parseLong(
        sql(url, "SELECT sum(length(value)) FROM deliberate_documents WHERE folder = 'history'"));
  }

  /** As a replica that has just started. Returns "ran", or the rule that denied the call. */
  private String send(Path config) {
    try (Engine engine =
            new Engine(ConfigLoader.load(config), Clock.systemUTC(), new Notices(line -> {}));
        Run run = engine.api(getClass()).startRun("help")) {
      ToolCall call = ToolCall.of("send", Map.of("text", "some text ".repeat(5_000)));
      return run.conversation("chat").call(call, () -> "ran");
    } catch (CallRefusedException refused) {
      assertThat(refused).hasMessageNotContaining("cannot be evaluated");
      return refused.refusal().rule();
    }
  }

  private static CliRun finishUpgrade(Path config) {
    return CliRun.of("--config", config, "store", "finish-upgrade");
  }

  private Path config(String text) throws IOException {
    return Files.writeString(home.resolve("deliberate.yaml"), text);
  }
}
