package deliberate.internal.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import deliberate.api.Outcome;
import deliberate.api.Refusal;
import deliberate.api.Registration;
import deliberate.api.Rule;
import deliberate.internal.call.Call;
import deliberate.internal.contract.AtOnce;
import deliberate.internal.contract.FleetContract;
import deliberate.internal.contract.StoreUnderTest;
import deliberate.internal.contract.TestFleet.Replica;
import deliberate.internal.gate.Admission;
import deliberate.internal.gate.AdmittedCall;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Calls of one conversation that are judged at the same time still see each other. */
public class CallsAtOnceContractTest extends FleetContract {
  private static final String ONCE =
      """
      policy:
        rules:
          - {id: once, tool: refund, when: "history.exists(h, h.tool == 'refund')", effect: deny}
      """;
  private static final String CAP =
      "    - {id: cap, tool: refund, limit: {max: 2, per: 1h}, effect: deny}";

  @Test
  void ofManyRefundsOnTwoReplicasExactlyOneRuns() {
    List<Replica> replicas = List.of(fleet.start(ONCE), fleet.start(ONCE));
    for (int round = 0; round < 10; round++) {
      String chat = "chat-" + round;
      List<Refusal> calls =
          AtOnce.run(8, i -> replicas.get(i % 2).call("refund", "{}", "ann", chat));

      assertThat(calls.stream().filter(Objects::nonNull))
          .hasSize(7)
          .allMatch(refusal -> "once".equals(refusal.rule()));
    }
    assertThat(fleet.effects).hasSize(10);
  }

  @Test
  void aCallThatAnotherOvertakesIsJudgedAgainAndRecordedAsDenied() throws Exception {
    Replica app = fleet.start(ONCE);

    assertThat(overtaken(app, () -> app.refund("{}"), () -> app.refund("{}")).rule())
        .isEqualTo("once");

    assertThat(fleet.effects).hasSize(1);
    assertThat(fleet.lines("observed"))
        .hasSize(2)
        .filteredOn(line -> line.toString().contains("once"))
        .hasSize(1);
  }

  @Test
  void oneThatNowNeedsAPersonIsRefusedAndThenHeld() {
    String config = ONCE.replace("deny", "require_approval");
    Replica app = fleet.start(config);
    Replica other = fleet.start(config);

    assertThat(overtaken(app, () -> app.refund("{}"), () -> other.refund("{}")).message())
        .contains("call it again");

    assertThat(app.refund("{}").approvalId()).isNotNull();
    assertThat(fleet.effects).hasSize(1);
  }

  @Test
  void oneThatTheNewPastDoesNotConcernRuns() {
    Replica app = fleet.start(ONCE);
    Replica other = fleet.start(ONCE);

    assertThat(
            overtaken(
                app, () -> app.refund("{}"), () -> other.call("lookup", "{}", "ann", "chat-1")))
        .isNull();
  }

  @Test
  void inObserveModeBothRun() {
    Replica app = fleet.start("mode: observe\n" + ONCE);

    assertThat(overtaken(app, () -> app.refund("{}"), () -> app.refund("{}"))).isNull();
    assertThat(fleet.effects).hasSize(2);
  }

  @Test
  void aLoopThatJudgesFromMemoryIsStoppedByWhatAnotherReplicaDidInItsTurn() {
    Replica app = fleet.start(ONCE);
    CallScope loop = loop(app);
    assertThat(call(app, loop, "lookup")).isNull();

    assertThat(fleet.start(ONCE).refund("{}")).isNull();

    assertThat(call(app, loop, "refund").rule()).isEqualTo("once");
  }

  @Test
  void andIsNotDeniedForWantOfIt() {
    Replica app = fleet.start(HistoryContractTest.LOOK_FIRST);
    CallScope loop = loop(app);
    assertThat(call(app, loop, "greet")).isNull();

    fleet.start(HistoryContractTest.LOOK_FIRST).call("lookup", "{}", "ann", "chat-1");

    assertThat(call(app, loop, "refund")).isNull();
  }

  @Test
  void racingCallsFillALimitExactlyAndOnlyThoseThatRanAreInHistoryAsSuch() {
    String config =
        """
        policy:
          rules:
            - {id: cap, tool: refund, limit: {max: 25, per: 1h}, effect: deny}
            - id: paid
              tool: probe
              when: "history.exists(h, h.tool == 'refund' && h.status != 'blocked')"
              effect: deny
        """;
    List<Replica> replicas = List.of(fleet.start(config), fleet.start(config));

    List<Refusal> calls =
        AtOnce.run(40, i -> replicas.get(i % 2).call("refund", "{}", "ann", "chat-" + i));

    assertThat(calls.stream().filter(Objects::isNull)).hasSize(25);
    for (int i = 0; i < calls.size(); i++) {
      Refusal probe = replicas.get(0).call("probe", "{}", "ann", "chat-" + i);
      assertThat(probe != null).isEqualTo(calls.get(i) == null);
    }
  }

  @Test
  void aCallThatAnotherOvertakesCostsItsLimitNothing() {
    Replica app = fleet.start(ONCE + CAP);
    Replica other = fleet.start(ONCE + CAP);

    assertThat(overtaken(app, () -> app.refund("{}"), () -> other.refund("{}")).rule())
        .isEqualTo("once");
    assertThat(app.call("refund", "{}", "ann", "chat-2")).isNull();
    assertThat(app.call("refund", "{}", "ann", "chat-3").rule()).isEqualTo("cap");
  }

  @Test
  void norDoThoseOfManyThatOvertakeEachOther() {
    String config =
        ONCE.replace("exists(h, h.tool == 'refund')", "filter(h, h.tool == 'refund').size() >= 30")
            + CAP.replace("2", "31");
    List<Replica> replicas = List.of(fleet.start(config), fleet.start(config));

    List<Refusal> calls = AtOnce.run(60, i -> replicas.get(i % 2).refund("{}"));

    assertThat(calls.stream().filter(Objects::isNull)).hasSize(30);
    assertThat(replicas.get(0).call("refund", "{}", "ann", "chat-2")).isNull();
    assertThat(replicas.get(0).call("refund", "{}", "ann", "chat-3").rule()).isEqualTo("cap");
  }

  @Test
  void norDoesItInARunWithNoConversation() {
    Replica app = fleet.start(ONCE + CAP);
    CallScope run = app.engine.adapterServices().scopes().start(RunState.Origin.INVOCATION, "help");

    assertThat(
            overtaken(app, () -> call(app, run, "refund"), () -> call(app, run, "refund")).rule())
        .isEqualTo("once");
    assertThat(app.call("refund", "{}", "ann", "chat-2")).isNull();
    assertThat(app.call("refund", "{}", "ann", "chat-3").rule()).isEqualTo("cap");
  }

  @ParameterizedTest
  @CsvSource({"enforce, 1", "observe, 2"})
  void aCallThatAnOutageKeepsOutOfHistoryRunsOnlyIfItsRuleObserves(String mode, int effects)
      throws Exception {
    Replica app = fleet.start(ONCE.replace("effect:", "mode: " + mode + ", effect:"));
    app.call("lookup", "{}", "ann", "chat-1");
    AtomicReference<AutoCloseable> outage = new AtomicReference<>();

    Refusal refusal =
        overtaken(
            app,
            () -> app.refund("{}"),
            () -> {
              outage.set(assertDoesNotThrow(() -> StoreUnderTest.current().outage(dir)));
              return null;
            });
    outage.get().close();

    assertThat(fleet.effects).hasSize(effects);
    if (refusal != null) {
      assertThat(refusal.message()).contains("once", "store");
    }
  }

  /** Makes the second call after the config's rules have judged the first, and before it starts. */
  private static Refusal overtaken(Replica app, Supplier<Refusal> first, Supplier<Refusal> second) {
    AtomicBoolean isFirst = new AtomicBoolean(true);
    Rule pause =
        Rule.deny(
            "pause",
            "The second call was refused",
            call ->
                isFirst.getAndSet(false) && CompletableFuture.supplyAsync(second).join() != null);
    try (Registration unused = app.api.addRule(pause)) {
      return first.get();
    }
  }

  private static CallScope loop(Replica app) {
    return app.engine
        .adapterServices()
        .scopes()
        .start(RunState.Origin.INVOCATION, "help")
        .withConversation("chat-1");
  }

  private static Refusal call(Replica app, CallScope scope, String tool) {
    Call call = Call.of("test", tool, null, app.engine.policy().get().capture().read("{}"));
    Admission admission = app.engine.adapterServices().gate().enter(call, scope);
    if (admission instanceof AdmittedCall admitted) {
      admitted.endWithoutResult(Outcome.success(null));
      return null;
    }
    return ((Admission.Refused) admission).refusal();
  }
}
