package deliberate.internal.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoredFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SubjectIndexTest extends PostgresFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "DROP TABLE deliberate_index_subjects",
        "TRUNCATE deliberate_index_subjects",
        "ALTER TABLE deliberate_documents DISABLE TRIGGER USER"
      })
  void writesGoOnAndNothingIsMissedAfter(String damage) throws Exception {
    try (Store store = fleet.openStore()) {
      put(store, "before");
      assertThat(aboutAnn(store)).containsExactly("before");

      sql(damage);
      put(store, "later");

      assertThat(aboutAnn(store)).containsExactly("before", "later");
    }
  }

  @Test
  void anErasedDocumentLeavesNoEntry() throws Exception {
    try (Store store = fleet.openStore()) {
      put(store, "one");
      aboutAnn(store);
      String entries = "SELECT count(*) FROM deliberate_index_subjects WHERE name = 'one'";
      assertThat(sql(entries)).isEqualTo("1");

      store.update(transaction -> transaction.delete("history/one"));

      assertThat(sql(entries)).isEqualTo("0");
    }
  }

  @Test
  void aUserWithNoRightToTheIndexKeepsItUpAndSearchesWithoutIt() throws Exception {
    String user = fleet.url.replaceFirst(".*=", "");
    try (Store owner = fleet.openStore();
        FleetStore other = FleetStore.open(fleet.url.replace("user=test", "user=" + user))) {
      put(owner, "first");
      sql(
          "CREATE ROLE %1$s LOGIN; GRANT USAGE ON SCHEMA %1$s TO %1$s; GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA %1$s TO %1$s"
              .formatted(user));
      assertThat(aboutAnn(other)).containsExactly("first");
      assertThat(other.subjectIndexProblem()).contains("permission denied");

      aboutAnn(owner);
      put(other, "second");

      assertThat(aboutAnn(other)).containsExactly("first", "second");
      assertThat(aboutAnn(owner)).containsExactly("first", "second");
    }
  }

  private static void put(Store store, String name) {
    String document = StoredFields.document("about", List.of("ann"));
    store.update(transaction -> transaction.put("history/" + name, document, null));
  }

  private static List<String> aboutAnn(Store store) {
    List<String> names = new ArrayList<>();
    store.forEachAbout("history", Set.of("ann"), (name, value) -> names.add(name));
    return names;
  }
}
