package deliberate.internal.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.Outcome;
import deliberate.internal.adapter.AdapterServices;
import deliberate.internal.call.Call;
import deliberate.internal.config.ConfigLoader;
import deliberate.internal.contract.FleetContract;
import deliberate.internal.contract.TestFleet;
import deliberate.internal.contract.TestFleet.Replica;
import deliberate.internal.json.Json;
import deliberate.internal.provenance.Version;
import deliberate.internal.run.CallScope;
import deliberate.internal.run.RunState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InventoryContractTest extends FleetContract {
  private static ProcessStatus status(String service, String host, String digest, String mode) {
    return new ProcessStatus(
        service, "Main", host, 1, "0.1.0", digest, mode, Map.of(), Map.of(), List.of(), 0);
  }

  private List<String> listed(FleetInventory inventory) {
    return inventory.list(fleet.warnings::add).stream()
        .map(one -> one.status().host() + " " + one.state().word() + one.differsIn())
        .toList();
  }

  @Test
  void aProcessReportsWhatItEnforcesAsThatChangesAndSaysWhenItEnds() throws Exception {
    Replica app = fleet.start("labels: {service: billing}\n");
    FleetInventory inventory = fleet.start("").engine.store().inventory();
    app.engine.journal().hooked("toy", "1.2");
    app.engine.joinFleet();
    app.refund("{}");
    TestFleet.await(() -> !listed(inventory).isEmpty());

    ProcessStatus first = inventory.list(fleet.warnings::add).get(0).status();
    Map<String, Object> record = fleet.lines("observed").get(0);
    assertThat(first.service()).isEqualTo("billing");
    assertThat(first.mode()).isEqualTo("enforce");
    assertThat(first.hooked()).isEqualTo(Map.of("toy", "1.2"));
    assertThat(first.host()).isNotBlank().isEqualTo(record.get("host"));
    assertThat(first.version()).isEqualTo(Version.NUMBER).isEqualTo(record.get("agent_version"));
    assertThat(first.policyDigest()).isEqualTo(Json.at(record, "policy", "digest"));

    app.engine
        .policy()
        .swap(ConfigLoader.parse(fleet.config(TestFleet.BIG_REFUNDS + "mode: observe"), dir));
    AdapterServices services = app.engine.adapterServices();
    CallScope scope = services.scopes().start(RunState.Origin.API, "task");
    services.announcements().asked("wipe", "call-1", scope);
    Call call = Call.of("test", "wipe", "call-1", services.capture().read("{}"));
    services.announcements().answered(call, Outcome.success("gone"), scope);
    TestFleet.await(() -> listed(inventory).get(0).contains("unguarded"));
    ProcessStatus second = inventory.list(fleet.warnings::add).get(0).status();
    assertThat(second.unguarded()).isEqualTo(Map.of("wipe", 1L));
    assertThat(second.mode()).isEqualTo("observe");
    assertThat(second.policyDigest()).isNotEqualTo(first.policyDigest());

    app.engine.close();
    TestFleet.await(() -> listed(inventory).get(0).contains("stopped"));
  }

  @Test
  void staleAndDriftingProcessesComeFirstAndThoseLongGoneAreLeftOut() {
    FleetInventory inventory = fleet.start("").engine.store().inventory();
    Instant began = fleet.instant();
    inventory.report("p1", status("billing", "killed", "old", "enforce"), began, false);
    fleet.advance(Duration.ofMinutes(1));
    inventory.report("p2", status("billing", "a", "new", "enforce"), began, false);
    inventory.report("p3", status("billing", "b", "new", "enforce"), began, false);
    inventory.report("p4", status("billing", "odd", "old", "observe"), began.plusSeconds(9), false);
    inventory.report("p5", status("billing", "ended", "old", "enforce"), began, true);
    inventory.report("p6", status("support", "older", "one", "enforce"), began, false);
    inventory.report(
        "p7", status("support", "newer", "two", "enforce"), began.plusSeconds(1), false);
    inventory.store().update(changes -> changes.put("processes/p8", "{\"v\":1}", null));

    assertThat(listed(inventory))
        .containsExactly(
            "killed stale[]",
            "odd drifting[policy, mode]",
            "older drifting[policy]",
            "a ok[]",
            "b ok[]",
            "newer ok[]",
            "ended stopped[]");
    assertThat(fleet.warnings).anyMatch(line -> line.contains("processes/p8 is damaged"));

    fleet.advance(Duration.ofHours(2));
    assertThat(listed(inventory)).hasSize(6).allMatch(line -> line.contains("stale"));
    fleet.advance(Duration.ofDays(1));
    assertThat(listed(inventory)).isEmpty();
  }
}
