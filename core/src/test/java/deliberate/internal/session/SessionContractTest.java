package deliberate.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.contract.TestFleet;
import deliberate.internal.session.SessionStore.Entry;
import deliberate.internal.store.Store;
import deliberate.internal.store.StoreKey;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionContractTest {
  private Instant now = Instant.now();
  private final Instant ends = now.plus(Duration.ofHours(1));
  private SessionStore one;
  private SessionStore other;

  @BeforeEach
  void open(@TempDir Path dir) {
    TestFleet fleet = new TestFleet(dir);
    one = replica(fleet.openStore());
    other = replica(fleet.openStore());
  }

  @AfterEach
  void close() {
    one.store().close();
    other.store().close();
  }

  @Test
  void aSessionIsFoundOnEveryReplicaByItsCookieAloneUntilItsTimeIsUp() {
    String cookie = one.begin("ann", ends, place -> "hers");
    Entry entry = other.find(cookie);
    assertThat(entry.content()).isEqualTo("hers");
    assertThat(entry.place() + one.store().get(entry.place())).doesNotContain(cookie.substring(32));
    for (String wrong : List.of("", "../halt", entry.place().replaceAll("sessions|/", ""))) {
      assertThat(other.find(wrong)).isNull();
    }
    now = ends;
    assertThat(other.find(cookie)).isNull();
    one.store().sweep(ends.plusSeconds(1));
    assertThat(one.store().get(entry.place())).isNull();
  }

  @Test
  void onlyOneReplicaReplacesASessionAndNoneBringsItBack() {
    String cookie = one.begin("ann", ends, place -> "first");
    Entry seen = one.find(cookie);
    Entry second = other.replace(seen, "second");
    assertThat(one.replace(seen, "late")).isNull();
    assertThat(one.find(cookie).content()).isEqualTo("second");
    one.end(cookie);
    assertThat(other.replace(second, "third")).isNull();
    assertThat(other.find(cookie)).isNull();
  }

  @Test
  void aUsersOldestSessionMakesRoomAndNobodyElsesDoes() {
    String bob = one.begin("bob", ends, place -> "");
    List<String> ann =
        IntStream.range(0, 21)
            .mapToObj(i -> one.begin("ann", ends.plusSeconds(i), place -> ""))
            .toList();
    assertThat(ann).filteredOn(cookie -> other.find(cookie) == null).containsExactly(ann.get(0));
    assertThat(other.find(bob)).isNotNull();
  }

  @Test
  void aDamagedSessionHasEndedAndItsUserSignsInAgain() {
    String cookie = one.begin("ann", ends, place -> "");
    String place = one.find(cookie).place();
    one.store().update(transaction -> transaction.put(place, "{", null));
    assertThat(one.find(cookie)).isNull();
    assertThat(one.find(one.begin("ann", ends, unused -> ""))).isNotNull();
  }

  private SessionStore replica(Store store) {
    return new SessionStore(store, new StoreKey(store, "shared"), () -> now);
  }
}
