package deliberate.internal.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.api.Run;
import deliberate.api.ToolCall;
import deliberate.internal.contract.FleetContract;
import deliberate.internal.contract.TestFleet.Replica;
import deliberate.internal.json.Json;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class LimitContractTest extends FleetContract {
  private static String limit(String limit) {
    return "policy:\n  rules:\n    - {id: cap, effect: deny, limit: {" + limit + "}}\n";
  }

  @Test
  void smallRefundsAddUpByOrderAcrossRestartsAndAClockSetBack() {
    String config = limit("sum: args.amount, max: 0.3, per: 24h, by: args.order");
    String tenth = "{\"order\":\"A\",\"amount\":0.1}";
    Replica app = fleet.start(config);
    for (int i = 0; i < 3; i++) {
      assertThat(app.refund(tenth)).isNull();
    }
    fleet.close();
    app = fleet.start(config);

    assertThat(app.refund(tenth).rule()).isEqualTo("cap");
    assertThat(app.refund(tenth.replace("A", "B"))).isNull();
    fleet.advance(Duration.ofDays(-3));
    assertThat(app.refund(tenth).rule()).isEqualTo("cap");
    fleet.advance(Duration.ofDays(4));
    assertThat(app.refund(tenth)).isNull();
  }

  @Test
  void aCallThatOneLimitStopsSpendsNothingOfAnother() {
    Replica app =
        fleet.start(
            limit("max: 1, per: conversation")
                + "    - {id: all, effect: deny, limit: {max: 2, per: 1h}}\n");
    assertThat(app.call("refund", "{}", "ann", "one")).isNull();
    assertThat(app.call("refund", "{}", "ann", "one").rule()).isEqualTo("cap");
    assertThat(app.call("refund", "{}", "ann", "two")).isNull();
    assertThat(app.call("refund", "{}", "ann", "three").rule()).isEqualTo("all");
  }

  @Test
  void aRunsLimitStartsAfreshInEachRun() {
    Replica app = fleet.start(limit("max: 1, per: run"));
    try (Run run = app.api.startRun("loop")) {
      run.call(ToolCall.of("search", "{}"), () -> "found");
      assertThatThrownBy(() -> run.call(ToolCall.of("search", "{}"), () -> "found"))
          .hasMessageContaining("cap");
    }
    assertThat(app.refund("{}")).isNull();
  }

  @Test
  void observingRecordsAnExceededLimitAndRefusesNothing() throws Exception {
    Replica app = fleet.start("mode: observe\n" + limit("max: 1, per: 1h"));
    assertThat(app.refund("{}")).isNull();
    assertThat(app.refund("{}")).isNull();
    assertThat(fleet.lines("observed"))
        .map(line -> Json.asObject(line.get("policy")).get("effect"))
        .containsExactlyInAnyOrder("allow", "deny");
  }
}
