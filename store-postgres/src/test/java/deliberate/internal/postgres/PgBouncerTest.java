package deliberate.internal.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Refusal;
import deliberate.internal.contract.TestFleet.Replica;
import deliberate.internal.history.HistoryContractTest;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.postgres.server.PrivatePostgres;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

/** The real PgBouncer in transaction mode, with fewer sessions than it has clients. */
class PgBouncerTest extends PostgresFixture {
  private static final String POLICY =
      HistoryContractTest.LOOK_FIRST
          + "    - {id: cap, tool: refund, effect: deny, limit: {max: 150, per: 1h}}\n"
          + "    - {id: held, tool: pay, effect: require_approval}\n"
          + "tools: {refund: {irreversible: true}}\n";

  @Test
  void replicasShareHistoryLimitsApprovalsAndTheJournalInTheirOwnSchema() throws Exception {
    String config = fleet.config(POLICY).replace(fleet.url, server.pooled(fleet.url));
    List<Replica> apps = List.of(fleet.startWith(config), fleet.startWith(config));
    List<Callable<String>> requests = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      Replica first = apps.get(i % 2);
      Replica second = apps.get(i / 2 % 2);
      String chat = "chat-" + i;
      requests.add(
          () -> {
            first.call("lookup", "{}", "ann", chat);
            Refusal refusal = second.call("refund", "{}", "ann", chat);
            return refusal == null ? "ran" : refusal.rule();
          });
    }

    assertThat(together(8, requests))
        .containsOnly("ran", "cap")
        .filteredOn("ran"::equals)
        .hasSize(150);
    Refusal held = apps.get(0).call("pay", "{}", "ann", "chat-1");
    assertThat(apps.get(1).call("pay", "{}", "ann", "chat-1").approvalId())
        .isNotNull()
        .isEqualTo(held.approvalId());
    fleet.close();

    assertThat(sql("SELECT count(*) FROM deliberate_runs WHERE state = 'sealed'"))
        .isEqualTo(String.valueOf(fleet.runFiles().size()));
    assertThat(fleet.warnings).noneMatch(line -> line.contains("PostgreSQL"));
  }

  @Test
  void eachTransactionHasOurSettingsAndLeavesNoneInTheSession() throws Exception {
    String url = server.pooled(fleet.url);
    String other = url.replaceFirst("&currentSchema.*", "&prepareThreshold=0");
    String lax = "SET default_transaction_isolation = serializable; SET synchronous_commit = off";
    try (Store store = FleetStore.open(url)) {
      store.get("makes/tables");
      sql(FleetTest.NOTE_SETTINGS);
      for (int session = 0; session < 6; session++) {
        PrivatePostgres.sql(other, lax);
      }

      store.update(transaction -> transaction.put("a/b", "", null));

      assertThat(store.get("a/b")).isEqualTo("on, read committed");
      for (int session = 0; session < 6; session++) {
        assertThat(
                PrivatePostgres.sql(
                    other, "SELECT current_schema() || current_setting('lock_timeout')"))
            .isEqualTo("public0");
      }
    } finally {
      for (int session = 0; session < 6; session++) {
        PrivatePostgres.sql(other, "RESET ALL");
      }
    }
  }

  @Test
  void aMissingSchemaIsAWrongSettingAndNoOutage() throws Exception {
    try (Store store = FleetStore.open(server.pooled(fleet.url) + "_absent")) {
      assertThatThrownBy(() -> store.get("a/b"))
          .isInstanceOf(StoreException.Misconfigured.class)
          .hasMessageContaining("schema does not exist");
    }
  }
}
