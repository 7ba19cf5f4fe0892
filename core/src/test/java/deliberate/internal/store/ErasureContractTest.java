package deliberate.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Answer;
import deliberate.api.Principal;
import deliberate.internal.contract.FleetContract;
import deliberate.internal.contract.TestFleet;
import deliberate.internal.contract.TestFleet.Replica;
import deliberate.internal.history.HistoryContractTest;
import deliberate.internal.policy.ConversationEvent;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ErasureContractTest extends FleetContract {
  private static final String PADDED = "{\"p\":\"" + "x".repeat(3_000) + "\"}";

  @Test
  void erasingAPersonLeavesNoneOfTheirApprovalsAndSparesOthers() {
    Replica app = fleet.start(TestFleet.BIG_REFUNDS);
    String approved = app.refund("{\"n\":1}").approvalId();
    app.approvals.answer(approved, Answer.approve("bob"));
    app.approvals.answer(app.refund("{\"n\":2}").approvalId(), Answer.reject("bob", null));
    app.refund("{\"n\":3}");
    String other = app.call("refund", "{}", "cy", "chat-1").approvalId();

    assertThat(app.engine.store().inbox().erase(new ErasureRequest(null, null, "ann", true)))
        .isEqualTo(3);
    assertThat(app.approvals.pending()).hasSize(2);
    app.engine.store().inbox().erase(new ErasureRequest(null, null, "ann", false));

    try (Store store = fleet.openStore()) {
      assertThat(store.list("approvals", 9)).containsOnlyKeys(other);
      assertThat(store.list("pending", 9)).containsOnlyKeys(other);
      assertThat(store.list("approved", 9)).isEmpty();
      assertThat(store.list("bindings", 9)).hasSize(1);
      assertThat(store.get("counts/approvals")).contains("\"open\":1");
    }
    assertThatThrownBy(() -> app.approvals.resume(approved, (approval, arguments) -> "ran"))
        .hasMessageContaining("there is no approval");
    assertThat(app.refund("{\"n\":1}").message()).contains("is pending");
  }

  @Test
  void ageAloneTakesNoApprovalThatIsOpenOrWhoseRejectionStands() {
    Replica app = fleet.start(TestFleet.BIG_REFUNDS);
    app.approvals.answer(app.refund("{\"n\":1}").approvalId(), Answer.approve("bob"));
    assertThat(app.refund("{\"n\":1}")).isNull();
    app.approvals.answer(app.refund("{\"n\":2}").approvalId(), Answer.reject("bob", null));
    app.refund("{\"n\":3}");
    fleet.advance(Duration.ofHours(1));
    ErasureRequest byAge = new ErasureRequest(fleet.instant(), null, null, false);

    assertThat(app.engine.store().inbox().erase(byAge)).isEqualTo(1);
    assertThat(app.refund("{\"n\":2}").message()).contains("rejected");
    fleet.advance(Duration.ofDays(1));
    assertThat(app.engine.store().inbox().erase(byAge)).isEqualTo(2);
  }

  @Test
  void aHistoryGoesWholeWithAnyoneWhoTookPartEvenIfItHasNoRun() {
    Replica app = fleet.start("policy: {rules: [{pack: untrusted-arguments}]}");
    app.call("lookup", PADDED, "ann", "group");
    for (int i = 0; i < 6; i++) {
      app.call("lookup", PADDED, "cy", "group");
    }
    CallScope talk = app.engine.adapterServices().scopes().start(RunState.Origin.API, "talk");
    Principal ann = Principal.of("ann").withTenant("north");
    app.engine
        .adapterServices()
        .memory()
        .remember(
            talk.withPrincipal(ann).withConversation("talk"),
            new ConversationEvent.Told("I am ill"));
    app.call("lookup", "{}", "cy", "own");

    for (ErasureRequest none :
        List.of(
            new ErasureRequest(null, "own", "ann", false),
            new ErasureRequest(fleet.instant().minusSeconds(3_600), null, "ann", false))) {
      assertThat(app.engine.store().eraseHistories(none)).isZero();
    }
    assertThat(app.engine.store().eraseHistories(new ErasureRequest(null, "talk", null, true)))
        .isOne();
    assertThat(app.engine.store().eraseHistories(new ErasureRequest(null, null, "ann", false)))
        .isEqualTo(2);

    try (Store store = fleet.openStore()) {
      assertThat(store.list("history", 9)).hasSize(1);
    }
  }

  @Test
  void aReplicaThatHadReadAnErasedHistoryMissesNothingOfTheNextOne() {
    Replica reader = fleet.start(HistoryContractTest.LOOK_FIRST);
    reader.refund("{}");
    reader.refund("{}");
    reader.engine.store().eraseHistories(new ErasureRequest(null, "chat-1", null, false));
    Replica writer = fleet.start(HistoryContractTest.LOOK_FIRST);
    for (String tool : List.of("lookup", "search", "search")) {
      writer.call(tool, "{}", "ann", "chat-1");
    }

    assertThat(reader.refund("{}")).isNull();
  }
}
