package deliberate.internal.approval;

import static deliberate.internal.contract.TestFleet.BIG_REFUNDS;
import static deliberate.internal.contract.TestFleet.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Answer;
import deliberate.api.Approval;
import deliberate.api.Approval.State;
import deliberate.api.ApprovalRequiredException;
import deliberate.api.Decision;
import deliberate.api.PolicyDeniedException;
import deliberate.api.Refusal;
import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.api.Verdict;
import deliberate.internal.contract.FleetContract;
import deliberate.internal.contract.StoreUnderTest;
import deliberate.internal.contract.TestFleet.Replica;
import deliberate.internal.history.HistoryContractTest;
import deliberate.internal.json.Json;
import deliberate.internal.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class ApprovalContractTest extends FleetContract {
  private static final String CALL = "{\"order\":\"A-1\",\"amount\":900}";
  private static final Answer YES = Answer.approve("bob");

  @Test
  void aYesRunsTheCallOnceInAnotherProcessAndThenItIsARepeat() throws Exception {
    Replica first = fleet.start(BIG_REFUNDS);
    Replica second = fleet.start(BIG_REFUNDS);
    Refusal held = first.refund(CALL);
    assertThat(held.kind()).isEqualTo(Refusal.Kind.APPROVAL_REQUIRED);
    assertThat(held.message()).contains(held.approvalId(), "pending", "Needs a person");
    assertThat(second.refund(CALL).approvalId()).isEqualTo(held.approvalId());

    second.approvals.answer(held.approvalId(), YES);
    assertThat(second.refund("{ \"amount\": 900.0,\n \"order\": \"A-1\" }")).isNull();
    Refusal again = first.refund(CALL);

    assertThat(fleet.effects).hasSize(1);
    assertThat(again.approvalId()).isNotEqualTo(held.approvalId());
    assertThat(again.message()).contains("repeat");
    assertThat(first.approvals.pending()).singleElement().matches(Approval::repeat);
    Map<String, Object> ran = fleet.lines("observed").get(0);
    Approval used = first.approvals.find(held.approvalId()).orElseThrow();
    assertThat(fleet.lines("approval_pending"))
        .anyMatch(line -> line.get("decision_id").equals(ran.get("parent_decision_id")));
    assertThat(ran).containsEntry("parent_decision_id", used.request().decisionId());
    assertThat(Json.asObject(ran.get("human_approval")))
        .containsEntry("state", "approved")
        .containsEntry("approver", "bob")
        .containsEntry("approver_verified", false);
    assertThat(fleet.lines("approval_approved")).hasSize(1);
  }

  @Test
  void aYesCoversNoOtherAmountUserConversationOrSecret() {
    Replica app = fleet.start(BIG_REFUNDS);
    String call = "{\"amount\":900,\"password\":\"first-secret\"}";
    app.approvals.answer(app.refund(call).approvalId(), YES);

    app.refund(call.replace("900", "901"));
    app.refund(call.replace("first", "other"));
    app.call("refund", call, "eve", "chat-1");
    app.call("refund", call, "ann", "chat-2");

    assertThat(fleet.effects).isEmpty();
    assertThat(app.approvals.pending()).hasSize(4);
    assertThat(app.refund(call)).isNull();
  }

  @Test
  void aSecretIsNeverStoredInClearAndItsCipherIsErasedOnUseAndOnExpiry() {
    Replica app = fleet.start(BIG_REFUNDS);
    String used = app.refund("{\"password\":\"hunter2-hunter2\"}").approvalId();
    String lapsed = app.refund(CALL).approvalId();
    try (Store store = fleet.openStore()) {
      assertThat(store.get("approvals/" + used)).contains("sealed_call").doesNotContain("hunter2");
      app.approvals.answer(used, YES);
      Object password = app.approvals.resume(used, (approval, args) -> args.get("password"));
      assertThat(password).isEqualTo("hunter2-hunter2");
      fleet.advance(Duration.ofHours(25));
      app.engine.store().inbox().expire();

      assertThat(store.get("approvals/" + used)).doesNotContain("sealed_call");
      assertThat(store.get("approvals/" + lapsed)).doesNotContain("sealed_call");
    }
  }

  @Test
  void textThatPostgresCannotHoldAsItIsComesBackWhole() {
    Replica app = fleet.start(BIG_REFUNDS);
    String odd = "a\0b 😀";
    String id = app.call("refund", Json.write(Map.of("note", odd)), odd, odd).approvalId();
    app.approvals.answer(id, Answer.approve("bob").withReason(odd));

    Object note = app.approvals.resume(id, (approval, args) -> args.get("note"));

    assertThat(note).isEqualTo(odd);
    Approval used = app.approvals.find(id).orElseThrow();
    assertThat(List.of(used.request().conversation(), used.answer().reason())).containsOnly(odd);
  }

  @Test
  void twoWaitingCallsAnsweredInTheOtherOrderEachGetTheirOwnAnswer() throws Exception {
    Replica app = fleet.start(BIG_REFUNDS + "approvals: {wait: 90s}\n");
    assertThat(app.call("lookup", "{}", "ann", "chat-1")).isNull();
    FutureTask<Refusal> first = waiting(app, "{\"n\":1}", 1);
    FutureTask<Refusal> second = waiting(app, "{\"n\":2}", 2);

    app.approvals.answer(idOf(app, "{\"n\":2}"), YES);
    assertThat(second.get()).isNull();
    assertThat(first.isDone()).isFalse();
    app.approvals.answer(idOf(app, "{\"n\":1}"), Answer.reject("bob", "Already refunded"));

    assertThat(first.get().kind()).isEqualTo(Refusal.Kind.DENIED);
    assertThat(first.get().message()).contains("rejected", "Already refunded");
    assertThat(fleet.effects).containsExactly("{}", "{\"n\":2}");
    assertThat(app.refund("{\"n\":1}").message()).contains("rejected");
  }

  @Test
  void aSecondALateAndARequestersOwnAnswerAreRefusedAloud() throws Exception {
    Replica app = fleet.start(BIG_REFUNDS + "redact: {patterns: ['^ann$']}\n");
    String answered = app.refund("{\"n\":1}").approvalId();
    String late = app.refund("{\"n\":2}").approvalId();
    assertThatThrownBy(() -> app.approvals.answer(answered, Answer.approve("@Ann")))
        .hasMessageContaining("someone else");
    app.approvals.answer(answered, YES);
    assertThatThrownBy(() -> app.approvals.answer(answered, Answer.reject("cy", null)))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("approved by bob");

    fleet.advance(Duration.ofHours(24));

    assertThatThrownBy(() -> app.approvals.answer(late, YES)).hasMessageContaining("expired");
    assertThat(app.refund("{\"n\":1}").message()).contains("expired");
    assertThat(app.refund("{\"n\":1}").message()).contains("pending");
    assertThat(fleet.effects).isEmpty();
    await(() -> fleet.lines("approval_expired").size() == 2);
  }

  @Test
  void aYesDoesNotPassARuleOrALimitThatNowDenies() {
    String limited =
        BIG_REFUNDS
            + "    - {id: cap, tool: refund, effect: deny,"
            + " limit: {sum: args.amount, max: 1000, per: 1h}}\n";
    Replica app = fleet.start(limited);
    String first = app.refund(CALL).approvalId();
    String second = app.refund("{\"amount\":200}").approvalId();
    app.approvals.answer(first, YES);
    app.approvals.answer(second, YES);

    Replica stricter = fleet.start("policy: {rules: [{id: never, tool: refund, effect: deny}]}");
    assertThat(stricter.refund(CALL).rule()).isEqualTo("never");
    assertThatThrownBy(() -> stricter.approvals.resume(first, (approval, args) -> "ran"))
        .isInstanceOf(PolicyDeniedException.class);
    assertThat(app.refund(CALL)).isNull();
    assertThat(app.refund("{\"amount\":200}").rule()).isEqualTo("cap");

    fleet.advance(Duration.ofHours(1));
    assertThat(app.refund("{\"amount\":200}")).isNull();
  }

  @Test
  void aCallThatALimitHeldUsesItsApprovalEvenOnceTheLimitHasRoom() {
    Replica app =
        fleet.start(
            "policy: {rules: [{id: rate, effect: require_approval, limit: {max: 1, per: 1m}}]}");
    assertThat(app.refund("{}")).isNull();
    String id = app.refund(CALL).approvalId();
    fleet.advance(Duration.ofMinutes(2));

    assertThat(app.refund(CALL).approvalId()).isEqualTo(id);
    app.approvals.answer(id, YES);
    assertThat(app.refund(CALL)).isNull();
    assertThatThrownBy(() -> app.approvals.resume(id, (approval, args) -> "twice"))
        .hasMessageContaining("already been started");
  }

  @Test
  void aCallThatTheRulesHaveComeToAllowStillUsesItsApprovalSoAResumeCannotRepeatIt() {
    String id = fleet.start(BIG_REFUNDS).refund(CALL).approvalId();
    Replica lenient = fleet.start("");

    assertThat(lenient.refund("{\"amount\":5}")).as("another call of that tool").isNull();
    assertThat(lenient.refund(CALL).approvalId()).isEqualTo(id);
    lenient.approvals.answer(id, YES);
    assertThat(lenient.refund(CALL)).isNull();

    assertThatThrownBy(() -> lenient.approvals.resume(id, (approval, args) -> "ran"))
        .hasMessageContaining("already been started");
    assertThat(lenient.refund(CALL)).as("now an ordinary allowed call").isNull();
  }

  @Test
  void aCallThatRunsInObserveModeClosesItsApprovalSoAResumeCannotRepeatIt() {
    Replica enforcing = fleet.start(BIG_REFUNDS);
    String approved = enforcing.refund(CALL).approvalId();
    String pending = enforcing.refund("{}").approvalId();
    enforcing.approvals.answer(approved, YES);
    Replica observer = fleet.start("mode: observe\n" + BIG_REFUNDS);

    assertThat(observer.refund(CALL)).isNull();
    assertThat(observer.refund("{}")).isNull();

    assertThatThrownBy(() -> observer.approvals.resume(approved, (approval, args) -> "ran"))
        .hasMessageContaining("already been started");
    assertThatThrownBy(() -> observer.approvals.answer(pending, YES))
        .hasMessageContaining("observe mode");
  }

  @Test
  void aDeliberationThatNobodyAskedForDoesNotMakeAnotherCall() {
    Replica app = fleet.start(BIG_REFUNDS);
    assertThat(app.refund("{\"a\":1,\"_deliberation\":{\"reasoning\":\"x\"}}").approvalId())
        .isEqualTo(app.refund("{\"a\":1}").approvalId());
  }

  @Test
  void aHoldIsKnownAtOnceWhereItWasMadeAndSoonOnAReplicaThatWasAlreadyUp() throws Exception {
    Replica other = fleet.start("");
    assertThat(other.refund(CALL)).isNull();
    Replica app = fleet.start(HistoryContractTest.LOOK_FIRST.replace("deny", "require_approval"));
    String id = app.refund(CALL).approvalId();
    app.call("lookup", "{}", "ann", "chat-1");

    assertThat(app.refund(CALL).approvalId()).isEqualTo(id);
    await(() -> other.engine.store().openTools().include("refund"));
    assertThat(other.refund(CALL).approvalId()).isEqualTo(id);
    assertThat(other.engine.store().openTools().include("lookup")).isFalse();
    app.approvals.answer(id, Answer.reject("bob", null));
    await(() -> !other.engine.store().openTools().include("refund"));
  }

  @Test
  void aProcessThatStartsInAnOutageGoesByTheLastHaltStateThatItsDiskSaw() throws Exception {
    fleet.start("").engine.store().halts().halt("ops", false, "incident");
    assertThat(refundInAnOutage().message()).contains("halted by ops", "incident");

    fleet.start("").engine.store().halts().unhalt("ops", false, null);
    assertThat(refundInAnOutage()).isNull();
  }

  private Refusal refundInAnOutage() throws Exception {
    fleet.close();
    try (AutoCloseable unused = StoreUnderTest.current().outage(dir)) {
      return fleet.start("").refund(CALL);
    }
  }

  @Test
  void aHaltStopsEveryModeEndsAWaitVoidsApprovalsAndIsRecorded() throws Exception {
    Replica app = fleet.start(BIG_REFUNDS + "approvals: {wait: 90s}\n");
    Replica hasty = fleet.start(BIG_REFUNDS);
    Replica observer = fleet.start("mode: observe\n");
    String approved = hasty.refund(CALL).approvalId();
    app.approvals.answer(approved, YES);
    FutureTask<Refusal> waiter = waiting(app, "{}", 1);

    assertThat(hasty.engine.store().halts().halt("ops", false, "incident")).isTrue();

    assertThat(waiter.get().message()).contains("halt");
    await(() -> observer.call("lookup", "{}", "ann", "chat-1") != null);
    assertThat(observer.refund("{}").message()).contains("halted by ops", "incident");
    assertThat(hasty.engine.store().halts().unhalt("ops", false, null)).isTrue();
    await(() -> observer.refund("{}") == null);
    assertThat(app.approvals.find(approved).orElseThrow().state()).isEqualTo(State.VOIDED);
    await(() -> hasty.refund(CALL).approvalId() != null);
    assertThat(fleet.effects).doesNotContain(CALL);
    assertThat(fleet.lines("halt")).hasSize(1);
    assertThat(fleet.lines("unhalt")).hasSize(1);
  }

  @Test
  void aHandlerInCodeSeesTheReasonsAndItsAnswerCounts() {
    Replica app = fleet.start(BIG_REFUNDS + "capture: {mode: strict}\n");
    app.approvals.onHold(
        approval ->
            approval.request().alternatives().get(0).action().equals("replace it")
                ? Optional.of(YES)
                : Optional.empty());
    try (Run run = app.api.startRun("help")) {
      Decision why = Decision.of("refund", "It broke").withTool("refund");
      run.recordDeliberation(why.ruledOut("replace it", "No stock"));
      assertThat(run.<String, RuntimeException>call(ToolCall.of("refund", CALL), () -> "paid"))
          .isEqualTo("paid");
      run.recordDeliberation(why.ruledOut("ignore it", "Rude"));
      assertThatThrownBy(() -> run.call(ToolCall.of("refund", CALL), () -> "paid"))
          .isInstanceOf(ApprovalRequiredException.class);
    }
  }

  @Test
  void listenersOnThreeReplicasResumeEachCallOnceForItsOwnPrincipal() throws Exception {
    Replica app = fleet.start(BIG_REFUNDS);
    for (int i = 0; i < 3; i++) {
      fleet
          .start(BIG_REFUNDS)
          .approvals
          .onApproved(
              "refund",
              (approval, args) ->
                  fleet.effects.add(approval.request().principal().id() + args.get("n")));
    }
    for (int n = 0; n < 3; n++) {
      app.approvals.answer(app.refund("{\"n\":" + n + "}").approvalId(), YES);
    }
    await(() -> fleet.effects.size() >= 3 && app.engine.store().inbox().resumable().isEmpty());
    fleet.close();
    assertThat(fleet.effects).containsExactlyInAnyOrder("ann0", "ann1", "ann2");
  }

  @Test
  void aCallHeldByTheApplicationTakesOnlyOneOfItsChoices() {
    Replica app = fleet.start("");
    Verdict.Hold why = new Verdict.Hold("review", "A tie", null);
    ToolCall call = ToolCall.of("decide", "{}");
    String id = app.approvals.hold(call, why, List.of("retry", "rollback")).id();
    assertThat(app.approvals.hold(call, why, List.of()).id()).isEqualTo(id);
    assertThatThrownBy(() -> app.approvals.resume(id, (approval, args) -> "early"))
        .isInstanceOf(ApprovalRequiredException.class);
    assertThatThrownBy(() -> app.approvals.answer(id, YES.withChoice("ignore")))
        .hasMessageContaining("retry, rollback");

    app.approvals.answer(id, YES.withChoice("rollback"));

    String choice = app.approvals.resume(id, (approval, args) -> approval.answer().choice());
    assertThat(choice).isEqualTo("rollback");
  }

  private static FutureTask<Refusal> waiting(Replica app, String call, int pending)
      throws Exception {
    FutureTask<Refusal> task = new FutureTask<>(() -> app.refund(call));
    new Thread(task).start();
    await(() -> app.approvals.pending().size() == pending);
    return task;
  }

  private static String idOf(Replica app, String arguments) {
    return app.approvals.pending().stream()
        .filter(approval -> approval.request().arguments().equals(arguments))
        .findFirst()
        .orElseThrow()
        .id();
  }
}
