package deliberate.internal.postgres;

import static deliberate.internal.contract.TestFleet.await;
import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Refusal;
import deliberate.internal.contract.TestFleet.Replica;
import deliberate.internal.journal.shipping.FleetStore;
import deliberate.internal.store.Store;
import deliberate.internal.store.Transaction.Change;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class OutageTest extends PostgresFixture {
  private static final String NEVER_AFTER =
      """
      policy:
        rules:
          - {id: never, tool: send, when: "history.exists(h, h.tool == 'read')", effect: deny}
          - {id: cap, tool: refund, effect: deny, limit: {max: 999, per: 1h}}
      """;

  @Test
  void whileTheServerHangsNoCallWaitsForItOnceOneHasTimedOut() throws Exception {
    Replica app = fleet.start(NEVER_AFTER);
    assertThat(app.refund("{}")).isNull();
    try (var unused = server.pause()) {
      Callable<Refusal> refund = () -> app.refund("{}");
      assertThat(together(32, Collections.nCopies(32, refund)))
          .allMatch(refusal -> refusal.message().contains("the server does not answer"));

      // If each waited for its timeout, these would take far longer than `await` allows.
      var calls =
          CompletableFuture.runAsync(
              () -> {
                for (int i = 0; i < 100; i++) {
                  assertThat(app.call("lookup", "{}", "ann", "chat-" + i)).isNull();
                  assertThat(app.refund("{}").message()).contains("does not answer");
                }
              });
      await(calls::isDone);
      calls.join();
    }
    await(() -> app.refund("{}") == null);
  }

  @Test
  void aRuleDeniesWhileAReplicaThatWorkedOnTheConversationIsCutOff() throws Exception {
    Replica other = fleet.start(NEVER_AFTER);
    Replica cut = startAsOwnUser();
    assertThat(cut.call("lookup", "{}", "ann", "chat-1")).isNull();
    await(() -> send(other, "chat-1") == null);

    cutOff();
    assertThat(cut.call("read", "{}", "ann", "chat-1")).isNull();
    assertThat(send(other, "chat-1").message()).contains("has not caught up");
    assertThat(send(other, "chat-2")).as("one that it never worked on").isNull();

    sql("ALTER ROLE " + user() + " LOGIN");
    await(
        () -> {
          Refusal refusal = send(other, "chat-1");
          assertThat(refusal).isNotNull();
          return !refusal.message().contains("has not caught up");
        });
    assertThat(send(other, "chat-1").rule()).isEqualTo("never");
  }

  @Test
  void aReplicaIsWaitedForUntilItIsKnownOrTakenToBeDead() throws Exception {
    Replica other = fleet.start(NEVER_AFTER);
    Replica cut = startAsOwnUser();
    cut.call("lookup", "{}", "ann", "chat-1");
    cutOff();
    String lapsed = " WHERE caught_up < now() - interval '50 minutes'";
    sql("UPDATE deliberate_replicas SET caught_up = now() - interval '1 hour'");
    assertThat(send(other, "chat-1").message()).contains("has not caught up");

    if (Files.exists(Path.of("/proc/self"))) {
      sql("UPDATE deliberate_replicas SET pid = 999999999" + lapsed);
      assertThat(send(other, "chat-1")).as("its process on this machine is gone").isNull();
    }
    sql("UPDATE deliberate_replicas SET machine = 'another'" + lapsed);
    assertThat(send(other, "chat-1")).isNotNull();
    sql("UPDATE deliberate_replicas SET missed = missed - interval '2 minutes'");
    assertThat(send(other, "chat-1")).isNull();
  }

  @Test
  void aReplicaThatEndsInOrderIsNotWaitedFor() throws Exception {
    fleet.start(NEVER_AFTER).call("lookup", "{}", "ann", "chat-1");
    assertThat(sql("SELECT count(*) FROM deliberate_replicas")).isEqualTo("1");
    fleet.close();
    assertThat(sql("SELECT count(*) FROM deliberate_replicas")).isEqualTo("0");
    assertThat(send(fleet.start(NEVER_AFTER), "chat-1")).isNull();
  }

  @Test
  void changesThatACrashMayHaveLostAreSentAgain() throws Exception {
    try (Store store = FleetStore.open(fleet.url)) {
      store.changeIf("a/b", null, Map.of("a/b", new Change("first", null)));
      store.changeIf("a/b", "first", Map.of("a/b", new Change("second", null)));
      server.crash();
      server.start();
      sql("DELETE FROM deliberate_documents");

      assertThat(store.changeIf("a/b", "second", Map.of("a/b", new Change("third", null))))
          .isTrue();
    }
  }

  private static Refusal send(Replica app, String conversation) {
    return app.call("send", "{}", "ann", conversation);
  }

  private String user() {
    return fleet.url.replaceFirst(".*=", "");
  }

  private Replica startAsOwnUser() throws SQLException {
    sql("CREATE ROLE " + user() + " LOGIN SUPERUSER");
    return fleet.startWith(fleet.config(NEVER_AFTER).replace("user=test", "user=" + user()));
  }

  private void cutOff() throws SQLException {
    sql("ALTER ROLE " + user() + " NOLOGIN");
    sql(
        "SELECT count(pg_terminate_backend(pid, 5000)) FROM pg_stat_activity WHERE usename = '%s'"
            .formatted(user()));
  }
}
