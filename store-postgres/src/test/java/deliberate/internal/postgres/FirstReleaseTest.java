package deliberate.internal.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreException;
import deliberate.internal.store.Transaction.Change;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

/** What release 0.1.0 relies on, with its statements. The soak runs its real jar. */
class FirstReleaseTest extends PostgresFixture {
  private static final String ITS_VERSION =
      "SELECT max(version::int) FROM deliberate_schema_history WHERE success";

  private static final String ITS_INCREMENT =
      """
      DO $$ DECLARE stored int; BEGIN
        PERFORM pg_advisory_xact_lock(hashtextextended('a/b', 0));
        SELECT value::int INTO stored FROM deliberate_documents WHERE folder = 'a' AND name = 'b';
        PERFORM pg_sleep(0.002);
        INSERT INTO deliberate_documents VALUES ('a', 'b', stored + 1, NULL)
          ON CONFLICT (folder, name) DO UPDATE SET value = excluded.value;
      END $$
      """;

  @Test
  void itsTablesAreExtendedWithTheirRowsAndStayAtItsVersion() throws SQLException {
    put("1");
    sql("DROP TABLE deliberate_ledger, deliberate_schema_steps, deliberate_replicas");
    sql("DROP FUNCTION deliberate_change_if, deliberate_require_runs CASCADE");
    sql("UPDATE deliberate_schema_history SET version = '1'");

    try (Store store = FleetStore.open(fleet.url)) {
      assertThat(store.changeIf("a/b", "1", Map.of("a/b", new Change("2", null)))).isTrue();
      assertThat(store.isSharedWithOlderReleases()).isTrue();
    }
    assertThat(sql(ITS_VERSION)).isEqualTo("1");
  }

  @Test
  void newTablesAreAtAVersionThatItRefusesAndWeRefuseALaterOne() throws SQLException {
    try (Store store = FleetStore.open(fleet.url)) {
      assertThat(store.get("a/b")).isNull();
      assertThat(store.isSharedWithOlderReleases()).isFalse();
    }
    assertThat(sql(ITS_VERSION)).isEqualTo("2");

    sql("UPDATE deliberate_schema_history SET version = '3'");
    assertThatThrownBy(() -> put("3"))
        .isInstanceOf(StoreException.Misconfigured.class)
        .hasMessageContaining("upgrade Deliberate");
  }

  @Test
  void itsTransactionsAndOurBatchesLoseNoUpdateToEachOther() throws Exception {
    put("0");
    try (Store store = FleetStore.open(fleet.url)) {
      List<Callable<Object>> increments = new ArrayList<>();
      for (int i = 0; i < 50; i++) {
        increments.add(() -> sql(ITS_INCREMENT));
        increments.add(
            () ->
                store.count(
                    transaction -> {
                      transaction.put("a/b", next(transaction.get("a/b")), null);
                      return true;
                    }));
        increments.add(
            () -> {
              String seen = store.get("a/b");
              while (!store.changeIf("a/b", seen, Map.of("a/b", new Change(next(seen), null)))) {
                seen = store.get("a/b");
              }
              return true;
            });
      }
      together(6, increments);

      assertThat(store.get("a/b")).isEqualTo("150");
    }
  }

  private static String next(String number) {
    return String.valueOf(Integer.parseInt(number) + 1);
  }

  private void put(String value) {
    try (Store store = FleetStore.open(fleet.url)) {
      store.update(transaction -> transaction.put("a/b", value, null));
    }
  }
}
