package deliberate.internal.halt;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Answer;
import deliberate.api.Refusal;
import deliberate.internal.contract.FleetContract;
import deliberate.internal.contract.TestFleet;
import deliberate.internal.contract.TestFleet.Replica;
import deliberate.internal.json.Json;
import deliberate.internal.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class NarrowHaltContractTest extends FleetContract {
  private static final HaltScope REFUNDS = new HaltScope(null, "refund", null);

  private Replica service(String name, String more) {
    return fleet.start("labels: {service: " + name + "}\n" + more);
  }

  private static boolean runs(Replica app, String tool, String user) {
    return app.call(tool, "{}", user, "chat") == null;
  }

  @Test
  void aHaltStopsJustTheCallsThatFitAllItsPartsInEveryProcessAndMode() throws Exception {
    Replica billing = service("billing", "mode: observe\n");
    Replica support = service("support", "");
    HaltControl halts = service("console", "").engine.store().halts();
    Map<HaltScope, String> stoppedBy =
        Map.of(
            new HaltScope(" Billing", null, null), "brA brC blA blC",
            new HaltScope(null, "REF*", null), "brA brC srA srC",
            new HaltScope(null, "look, wipe", null), "blA blC slA slC",
            new HaltScope(null, null, "Ann"), "brA blA srA slA",
            new HaltScope("support", "look", "cy"), "slC");
    Supplier<String> stopped =
        () -> {
          List<String> found = new ArrayList<>();
          for (Replica app : List.of(billing, support)) {
            for (String tool : List.of("refund", "look")) {
              for (String user : List.of("ann", "cy")) {
                if (!runs(app, tool, user)) {
                  found.add(
                      (app == billing ? "b" : "s")
                          + tool.charAt(0)
                          + (user.equals("ann") ? "A" : "C"));
                }
              }
            }
          }
          return String.join(" ", found);
        };
    for (var expected : stoppedBy.entrySet()) {
      assertThat(halts.turnOn(expected.getKey(), "ops", false, null)).isTrue();
      TestFleet.await(() -> stopped.get().equals(expected.getValue()));
      assertThat(halts.unhalt(expected.getKey(), "ops", false, null)).isTrue();
      TestFleet.await(() -> stopped.get().isEmpty());
    }
  }

  @Test
  void eachHaltEndsByItselfAndIsRecordedWithItsScope() throws Exception {
    Replica app = service("billing", "");
    HaltControl halts = app.engine.store().halts();
    halts.turnOn(REFUNDS, "ops", false, "a bug");
    assertThat(halts.turnOn(REFUNDS, "ops", false, null)).isFalse();
    assertThat(halts.halted()).as("what the first release reads").isNull();
    halts.halt("ops", false, null);
    halts.unhalt("ops", false, null);
    assertThat(halts.unhalt(new HaltScope("billing", "refund", null), "ops", false, null))
        .isFalse();

    Refusal refusal = app.refund("{}");
    assertThat(refusal.rule()).isEqualTo("halt");
    assertThat(refusal.message()).contains("calls of refund have been halted by ops: a bug");
    assertThat(app.engine.adapterServices().gate().stopsUnjudgedCalls()).isTrue();
    assertThat(fleet.lines("halt"))
        .map(line -> Json.at(line, "halt", "scope", "tool"))
        .containsExactlyInAnyOrder("refund", null);
  }

  @Test
  void itVoidsTheOpenApprovalsThatItCoversAndNoOthers() {
    Replica billing = service("billing", TestFleet.BIG_REFUNDS);
    Replica support = service("support", TestFleet.BIG_REFUNDS);
    String pending = billing.call("refund", "{}", "ann", "1").approvalId();
    String approved = billing.call("refund", "{}", "ann", "2").approvalId();
    String otherUser = billing.call("refund", "{}", "cy", "3").approvalId();
    String otherService = support.call("refund", "{}", "ann", "4").approvalId();
    billing.approvals.answer(approved, Answer.approve("bob"));

    var scope = new HaltScope("billing", null, "ann");
    support.engine.store().halts().turnOn(scope, "ops", false, null);
    support.engine.store().halts().voidOpenApprovals(scope, done -> {});

    assertThat(List.of(pending, approved, otherUser, otherService))
        .map(id -> billing.engine.store().inbox().find(id).state().name())
        .containsExactly("VOIDED", "VOIDED", "PENDING", "PENDING");
  }

  @Test
  void aDamagedListStopsEveryCallUntilAPlainUnhalt() throws Exception {
    Replica app = service("billing", "");
    try (Store store = fleet.openStore()) {
      store.update(changes -> changes.put("switch/narrow", "{\"v\":1,\"halts\":7}", null));
    }
    TestFleet.await(() -> !runs(app, "look", "ann"));

    assertThat(app.engine.store().halts().unhalt("ops", false, null)).isTrue();
    assertThat(runs(app, "look", "ann")).isTrue();
  }
}
